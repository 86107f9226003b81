import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { WorkspaceFile } from '../../src/contract/workspace-file.ts';
import { inviteFromCommandLine } from '../../src/domain/members/roster.ts';
import { client, PASSWORD, tokenOf } from '../support/api.ts';
import { CEILING, createFirm, DOCUMENTS, parrot, SECRET, TEASER, VENUE } from '../support/firm.ts';
import { useFoyer } from '../support/foyer.ts';

const foyer = useFoyer();
const keysOf = async (found) => (await found).body.results.map(({ document }) => document.key).sort();

test('being the owner shows nothing of a matter, and changes nothing of it', async () => {
  const { firm, ana, cai } = await createFirm(foyer);
  const draft = { title: 'Draft defence', category: 'Pleadings', text: 'Deny it all.', matter: 'harbour' };
  const { id } = (await ana.post('/knowledge/documents', draft)).body;
  await ana.post(
    '/knowledge/imports/file?name=Witnesses.txt&matter=harbour&restricted=true',
    Buffer.from('The porter.'),
  );
  await expect.poll(async () => (await ana.get('/knowledge/documents?show=restricted')).body.items).toHaveLength(2);
  await ana.ask(CEILING);

  async function seenBy(member) {
    const lists = [
      '/matters',
      '/knowledge/categories',
      '/knowledge/documents',
      '/knowledge/imports',
      '/export',
      '/audit-log',
      '/agents/desk/turns',
    ];
    const answers = await Promise.all([
      ...lists.map((path) => member.get(path)),
      member.post('/knowledge/search', { query: `${CEILING} ${VENUE}` }),
      member.post('/knowledge/test', { query: CEILING, as: 'member' }),
    ]);
    expect(answers.map(({ status }) => status)).toEqual(answers.map(() => 200));
    return JSON.stringify(answers.map(({ body }) => body));
  }
  const traces = [SECRET, 'Harbour lease', 'advice', 'Hearing venue', 'draft-defence', 'Pleadings', 'witnesses'];
  const outside = await seenBy(cai);
  expect(traces.filter((trace) => outside.includes(trace))).toEqual([]);

  const refusals = await Promise.all([
    cai.get('/matters/harbour'),
    cai.patch('/matters/harbour', { restricted: false }),
    cai.put(`/matters/harbour/members/${cai.id}`),
    cai.get(`/knowledge/documents/${id}`),
    cai.patch(`/knowledge/documents/${id}`, { matter: null }),
    cai.delete(`/knowledge/documents/${id}`),
    cai.post('/knowledge/documents', draft),
    cai.post('/knowledge/search', { query: CEILING, matter: 'harbour' }),
    cai.post(`/knowledge/imports/file?name=a.txt&replaces=${id}`, Buffer.from('Admit it all.')),
    cai.post('/agents/desk/practice', { as: 'member', matter: 'harbour' }),
  ]);
  expect(refusals.map(({ status }) => status)).toEqual(refusals.map(() => 404));
  expect((await cai.post('/matters', { key: 'harbour', name: 'Mine now' })).status).toBe(409);

  await ana.put(`/matters/harbour/members/${cai.id}`);
  const inside = await seenBy(cai);
  expect(traces.filter((trace) => inside.includes(trace))).toEqual(traces);
  expect(parse((await cai.get('/export')).body).knowledge[0]).toMatchObject({
    key: 'advice',
    matter: 'harbour',
    restricted: true,
  });
  expect(
    (await firm.rows("select actor, detail from audit_log where action = 'matter.granted' order by id")).at(-1),
  ).toEqual({ actor: ana.email, detail: { member: cai.email } });
});

test("staff keep their matter's documents, but not the general ones", async () => {
  const { ana } = await createFirm(foyer);
  const [hearing, parking] = (await ana.get('/knowledge/documents')).body.items;
  const statuses = await Promise.all([
    ana.patch(`/knowledge/documents/${hearing.id}`, { restricted: true }),
    ana.patch(`/knowledge/documents/${hearing.id}`, { matter: null }),
    ana.patch(`/knowledge/documents/${parking.id}`, { matter: 'harbour' }),
    ana.delete(`/knowledge/documents/${parking.id}`),
    ana.post('/knowledge/documents', { title: 'Mine', text: 'Mine.' }),
    ana.post('/knowledge/imports/file?name=a.txt', Buffer.from('Mine.')),
  ]);
  expect(statuses.map(({ status }) => status)).toEqual([200, 403, 403, 403, 403, 403]);
});

test('a search or a turn in a matter covers it and the general knowledge, never another matter', async () => {
  const { firm, ana } = await createFirm(foyer);
  await ana.post('/matters', { key: 'mill', name: 'Mill sale' });
  await ana.post('/knowledge/documents', {
    key: 'court',
    title: 'Hearing venue',
    text: 'The town hall.',
    matter: 'mill',
  });
  const query = 'hearing venue parking';
  expect(await keysOf(ana.post('/knowledge/search', { query, matter: 'mill' }))).toEqual(['court', 'parking']);
  await ana.askInPanel(VENUE, 'mill');
  expect(firm.lastRequest().match(/town hall|customs house/g)).toEqual(['town hall']);
  await ana.askInPanel(VENUE, '');
  expect(firm.lastRequest()).not.toMatch(/town hall|customs house/);
});

test('a matter keeps its last member, and a file may name only matters that it has', async () => {
  const { firm, ana, ben } = await createFirm(foyer);
  expect((await ana.delete(`/matters/harbour/members/${ben.id}`)).status).toBe(204);
  expect((await ana.delete(`/matters/harbour/members/${ana.id}`)).status).toBe(409);
  expect(WorkspaceFile.safeParse({ ...firm.file, matters: [], knowledge: DOCUMENTS }).error?.message).toContain(
    'under matters',
  );
});

test("the playground shows WhatsApp's view and the app's, and closes with the matter, as do one's traces", async () => {
  const { firm, ana, cai } = await createFirm(foyer);
  firm.model.script = parrot;
  await ana.put(`/matters/harbour/members/${cai.id}`);
  expect((await cai.post('/agents/desk/practice', { as: 'customer', matter: 'harbour' })).status).toBe(400);
  const { id } = (await cai.post('/agents/desk/practice', { as: 'member', matter: 'harbour' })).body;
  await cai.post(`/agents/desk/practice/${id}/messages`, { text: CEILING });
  const answer = await cai.askInPanel(CEILING);
  const run = (await cai.get(`/agents/desk/practice/${id}`)).body;
  expect([run.bubbles[1].part.text, run.inApp[1].text]).toEqual([
    expect.stringMatching(TEASER),
    expect.stringContaining(SECRET),
  ]);

  const traces = (await firm.column('select id from turns')).map((turn) => `/agents/desk/turns/${turn}`);
  const paths = [...traces, `/agents/desk/practice/${id}`, `/conversations/${id}`, `/turns/${answer.id}`];
  const statuses = async () => (await Promise.all(paths.map((path) => cai.get(path)))).map(({ status }) => status);
  expect(await statuses()).toEqual(Array(5).fill(200));
  await ana.delete(`/matters/harbour/members/${cai.id}`);
  expect(await statuses()).toEqual(Array(5).fill(404));
});

describe('the invitation of a member with something private', () => {
  const DEE = 'dee@example.com';
  const redeem = (token: string) =>
    client(foyer).post('/links/redeem', {
      token,
      account: { name: 'Dee', email: `${crypto.randomUUID()}@example.com`, password: PASSWORD },
    });

  async function withDee(dee = {}) {
    const people = await createFirm(foyer);
    await people.firm.apply((file) => file.members.push({ email: DEE, ...dee }));
    return { ...people, invite: () => people.cai.post('/invitations', { email: DEE }) };
  }

  test('comes only from the command line', async () => {
    const { firm, invite } = await withDee({ phone: '+971509999999' });
    expect(await invite()).toMatchObject({
      status: 403,
      body: { error: { message: expect.stringContaining(`foyer invite ${firm.slug} ${DEE}`) } },
    });
    const { token } = await foyer.services.db.transaction((tx) =>
      inviteFromCommandLine(tx, { slug: firm.slug, email: DEE }, foyer.clock.now()),
    );
    expect((await redeem(token)).status).toBe(200);
  });

  test('also when all that they have is an API key to talk with, or a conversation', async () => {
    const apiKey = crypto.randomUUID();
    const { firm, invite } = await withDee({ apiKey });
    expect((await invite()).status).toBe(403);
    await client(foyer, { authorization: `Bearer ${apiKey}` }).post(`/workspaces/${firm.slug}/panel/desk/messages`, {
      text: 'Hello',
    });
    await firm.apply((file) => delete file.members.at(-1).apiKey);
    expect((await invite()).status).toBe(403);
  });

  test("and an admin's earlier link stops working once they are on a matter", async () => {
    const { firm, invite } = await withDee();
    const kept = tokenOf((await invite()).body.url);
    await firm.apply((file) => file.matters[0].members.push(DEE));
    expect([(await redeem(kept)).status, (await invite()).status]).toEqual([403, 403]);
  });
});
