import { expect, test } from 'vitest';
import { isBuiltIn } from '../../src/contract/api/traces.ts';
import { tidy } from '../../src/pipeline/sweep.ts';
import { DAY } from '../../src/platform/clock.ts';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import type { WorkspaceOptions } from '../support/workspace.ts';

const foyer = useFoyer();
const DESK = '/agents/desk';

async function setUp(options?: WorkspaceOptions) {
  const workspace = await foyer.workspace(options);
  const admin = await addMember(foyer, workspace, { role: 'admin' });

  async function start(choices = {}) {
    const path = `${DESK}/practice/${(await admin.post(`${DESK}/practice`, choices)).body.id}`;
    const read = async () => (await admin.get(path)).body;
    /** Gives the last bubble, once the agent has answered. */
    async function say(saying: object) {
      expect((await admin.post(`${path}/messages`, saying)).status).toBe(204);
      await expect.poll(async () => (await read()).state).not.toBe('answering');
      return (await read()).bubbles.at(-1);
    }
    const upload = (name: string, type: string, text: string) =>
      admin.post(`${path}/files?name=${encodeURIComponent(name)}`, Buffer.from(text), { 'content-type': type });
    return { path, read, say, upload };
  }
  const traceOf = async ({ turnId }: any) => (await admin.get(`${DESK}/turns/${turnId}`)).body;
  return { workspace, admin, start, traceOf };
}

test('a run shows what WhatsApp would, takes a tap, and sends and counts nothing', async () => {
  const { workspace, admin, start } = await setUp();
  const toolCalls = [{ name: 'show_choices', input: { choices: ['Buy', 'Rent'] } }];
  workspace.model.script = ({ lastText }) =>
    lastText === 'Hi' ? { text: '**Welcome!** Buy or rent?', toolCalls } : undefined;
  const run = await start();

  const offer = await run.say({ text: 'Hi' });
  expect(offer.part).toMatchObject({ kind: 'buttons', text: '*Welcome!* Buy or rent?' });
  expect((await run.say({ tap: { bubble: offer.id, choice: 'Rent' } })).part.text).toContain('Rent');
  expect((await run.read()).bubbles.map(({ from }: any) => from)).toEqual(['person', 'agent', 'person', 'agent']);
  expect((await admin.post(`${run.path}/messages`, { tap: { bubble: offer.id, choice: 'Sell' } })).status).toBe(400);
  expect((await admin.post(`${run.path}/messages`, { text: ' ' })).status).toBe(400);

  expect(workspace.number.sends).toEqual([]);
  expect((await admin.get(`${DESK}/turns`)).body.items).toEqual([]);
  expect((await admin.get(`${DESK}/activity`)).body.turns).toBe(0);
});

test('a run keeps to the channel that it imitates', async () => {
  const { workspace, start } = await setUp();
  const choices = ['Buy', 'Rent', 'Sell', 'Let'];
  workspace.model.script = () => ({ text: 'Which?', toolCalls: [{ name: 'show_choices', input: { choices } }] });
  const run = await start({ imitates: 'slack' });
  expect((await run.say({ text: 'Hi' })).part.kind).toBe('buttons');
  expect((await (await start()).say({ text: 'Hi' })).part.kind).toBe('list');
  expect((await run.read()).imitates).toBe('slack');
});

test('a run talks to the draft or the published version, even of an agent that is switched off', async () => {
  const { admin, start, traceOf } = await setUp({ agent: { instructions: 'Be formal.' } });
  await admin.patch(`${DESK}/draft`, { instructions: 'Be playful.' });
  await admin.patch(DESK, { enabled: false });
  const answeredBy = async (version: string) => traceOf(await (await start({ version })).say({ text: 'Hi' }));
  expect(await answeredBy('draft')).toMatchObject({
    version: null,
    trace: { prompt: expect.stringMatching(/playful/) },
  });
  expect(await answeredBy('published')).toMatchObject({
    version: 1,
    trace: { prompt: expect.stringMatching(/formal/) },
  });
});

test("members' knowledge is used as oneself, and not as a customer", async () => {
  const knowledge = [{ key: 'rota', title: 'Weekend rota', text: 'Omar keeps the weekend rota.', audience: 'members' }];
  const { start, traceOf } = await setUp({ knowledge });
  const used = async (as: string) =>
    (await traceOf(await (await start({ as })).say({ text: 'Who keeps the weekend rota?' }))).trace.passages;
  expect(await used('member')).toMatchObject([{ document: { title: 'Weekend rota' } }]);
  expect(await used('customer')).toEqual([]);
});

test('a trace tells the built-in answerer from a model', async () => {
  const { admin, start, traceOf } = await setUp();
  const run = await start();
  expect(isBuiltIn((await traceOf(await run.say({ text: 'Hi' }))).model)).toBe(false);
  await admin.patch(`${DESK}/draft`, { model: null });
  expect(isBuiltIn((await traceOf(await run.say({ text: 'Hi' }))).model)).toBe(true);
});

test('an attached file reaches the model and comes back whole, in its own run only', async () => {
  const { workspace, admin, start } = await setUp();
  const [run, other] = [await start(), await start()];
  const { id } = (await run.upload('عقد الإيجار.txt', 'text/plain', 'The lease ends in March.')).body;
  await run.say({ files: [id] });

  expect((await run.read()).bubbles[0].attachments).toMatchObject([{ kind: 'document', name: 'عقد الإيجار.txt' }]);
  expect(JSON.stringify(workspace.model.calls.at(-1)!.messages)).toContain('The lease ends in March.');
  expect((await admin.get(`${run.path}/files/${id}`)).body).toBe('The lease ends in March.');
  expect((await admin.get(`${other.path}/files/${id}`)).status).toBe(404);
  expect((await admin.post(`${other.path}/messages`, { files: [id] })).status).toBe(404);
  expect((await run.upload('empty.txt', 'text/plain', '')).body.error.message).toContain('is empty');
});

test('uploads that no message carries are few, and are dropped after a day', async () => {
  const { admin, start } = await setUp();
  const run = await start();
  const upload = () => run.upload('note.txt', 'text/plain', 'A note');
  const sent = (await upload()).body.id;
  await run.say({ files: [sent] });
  const unsent: string[] = [];
  while (unsent.length < 30) unsent.push((await upload()).body.id);
  expect((await upload()).body.error.message).toContain('30 files');

  await tidy({ ...foyer.services, clock: { now: () => foyer.clock.now() + 2 * DAY } });
  const statusOf = async (id) => (await admin.get(`${run.path}/files/${id}`)).status;
  expect([await statusOf(sent), await statusOf(unsent[0])]).toEqual([200, 404]);
});

test('not even the owner can read, continue or trace the run of another member', async () => {
  const { workspace, start } = await setUp();
  const owner = await addMember(foyer, workspace);
  const run = await start();
  const { id } = (await run.upload('note.txt', 'text/plain', 'Private')).body;
  const { turnId } = await run.say({ text: 'Private' });
  const answers = await Promise.all([
    owner.get(run.path),
    owner.get(`${run.path}/files/${id}`),
    owner.get(`${DESK}/turns/${turnId}`),
    owner.post(`${run.path}/messages`, { text: 'Hello' }),
    owner.post(`${run.path}/files?name=note.txt`, Buffer.from('Hello')),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([404, 404, 404, 404, 404]);
});
