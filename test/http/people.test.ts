import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { tidy } from '../../src/pipeline/sweep.ts';
import { DAY } from '../../src/platform/clock.ts';
import { startOldBot } from '../simulators/old-bot.ts';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { json, listen } from '../support/http.ts';
import { openInbox } from '../support/inbox.ts';
import { everyRow } from '../support/tables.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();

/** A workspace whose webhook is down, so that its events stay. */
async function openAgency(more = {}) {
  const { url, close } = await listen((_request, _body, response) => json(response, 500, {}));
  onTestFinished(async () => void (await close()));
  const webhooks = { n8n: { url, signingSecret: `whsec_${btoa('0123456789abcdef0123456789abcdef')}` } };
  const agent = { tools: ['crm_lead', 'recruitment_handoff'] };
  const { desk, owner, customer } = await openInbox(foyer, { agent, webhooks, ...more });

  /** Someone who has left their mark wherever a customer can. */
  async function regular(word: string, phone = newPhone()) {
    const toolCalls = [
      { name: 'crm_lead', input: { name: word, temperature: 'hot', note: word } },
      { name: 'recruitment_handoff', input: { name: word, role: word } },
    ];
    desk.model.script = () => ({ text: `Gladly, ${word}.`, toolCalls });
    const who = await customer(word, `I am ${word}`, phone);
    desk.model.script = undefined;
    const id = desk.number.addMedia(Buffer.from(`CV of ${word}`), 'text/plain');
    const document = { id, mime_type: 'text/plain', filename: `../${word}.txt` };
    await desk.replyAfter(() => desk.send(phone, { type: 'document', document }, { name: word }));
    await desk.idle();
    await owner.post(`${who.path}/notes`, { text: `Call ${word}` });
    return { ...who, personId: (await owner.get(who.path)).body.customerId };
  }

  async function tablesWith(...marks: string[]) {
    const tables = Object.entries(await everyRow(foyer.services.db, [desk.id]));
    const wanted = marks.flatMap((mark) => [mark.toLowerCase(), Buffer.from(mark).toString('hex')]);
    const holds = (row) => wanted.some((mark) => row.toLowerCase().includes(mark));
    return tables.flatMap(([table, rows]) => (rows.some(holds) ? table : [])).sort();
  }
  return { desk, owner, customer, regular, tablesWith };
}

async function download(member, path) {
  const response = await member.open('GET', path);
  expect(response.status).toBe(200);
  const entries = Object.entries(unzipSync(new Uint8Array(await response.arrayBuffer())));
  return Object.fromEntries(entries.map(([name, bytes]) => [name, strFromU8(bytes)]));
}

test('an export holds every table that mentions the person, their files, and nobody else', async () => {
  const { owner, regular, tablesWith } = await openAgency();
  const [zebra, walrus] = [await regular('Zebra'), await regular('Walrus')];
  const { 'person.json': text, ...files } = await download(owner, `/people/${zebra.personId}/export`);
  expect(Object.keys(JSON.parse(text!))).toEqual(expect.arrayContaining(await tablesWith('Zebra', zebra.phone)));
  expect(text).not.toMatch(new RegExp(`Walrus|${walrus.phone}|${walrus.id}`));
  expect(Object.entries(files)).toEqual([[expect.stringMatching(/^files\/[\da-f-]+\.txt$/), 'CV of Zebra']]);
});

test('erasing leaves no word or identifier in any table, and spares a neighbour', async () => {
  const { desk, owner, regular, tablesWith } = await openAgency();
  const [zebra, walrus] = [await regular('Zebra', '4915112345678'), await regular('Walrus', '4915112345679')];
  for (const { phone } of [zebra, walrus]) await desk.post(desk.number.webhook.preference(phone, 'stop'));
  const known = await desk.column(
    `select value from identities where person_id = $1 union select external_id from deliveries where person_id = $1
    union select external_id from messages where conversation_id = $2 and external_id is not null`,
    zebra.personId,
    zebra.id,
  );
  const rowIds = await desk.column(
    'select id from leads where person_id = $1 union select id from applications where person_id = $1',
    zebra.personId,
  );
  const before = await tablesWith('Zebra', zebra.phone, zebra.id, ...known, ...rowIds);
  expect(before).toEqual(expect.arrayContaining(['alerts', 'events', 'files', 'lead_notes', 'receipts', 'turns']));
  const rowsOf = async ({ personId }) => {
    const records = JSON.parse((await download(owner, `/people/${personId}/export`))['person.json']!);
    return Object.entries<any>(records).map(([table, rows]) => [table, rows.length]);
  };
  const neighbours = await rowsOf(walrus);

  const { body } = await owner.post('/people/find', { identity: '0049 151 1234 5678' });
  expect((await owner.delete(`/people/${body.id}`)).status).toBe(204);
  expect(await tablesWith('Zebra', zebra.phone, ...known)).toEqual([]);
  expect(await tablesWith(zebra.id, zebra.personId, ...rowIds)).toEqual(['audit_log']);
  expect(await rowsOf(walrus)).toEqual(neighbours);
  expect(await desk.column("select actor from audit_log where action = 'person.erased'")).toEqual([owner.email]);
  expect((await owner.delete(`/people/${body.id}`)).status).toBe(404);

  await desk.ask(zebra.phone, 'Hello again');
  expect(desk.lastRequest()).not.toContain('Zebra');
});

test('someone who only ever wrote to the old bot is erased too', async () => {
  const bot = await startOldBot();
  bot.statusFor = () => 500;
  const { desk, owner, tablesWith } = await openAgency({
    agent: { rollout: 'canary' },
    channel: { forwardTo: bot.url },
  });
  const phone = newPhone();
  await desk.say(phone, 'I am Zebra');
  expect(await tablesWith('Zebra')).toEqual(['forwards']);
  await owner.delete(`/people/${(await owner.post('/people/find', { identity: phone })).body.id}`);
  expect(await tablesWith('Zebra', phone)).toEqual([]);
});

test("a member's conversation is exported only to them, and erased only once they are removed", async () => {
  const [phone, email] = [newPhone(), 'lina@example.com'];
  const { desk, owner, tablesWith } = await openAgency({
    agent: { access: 'members' },
    members: [{ email, phone }],
    matters: [{ key: 'harbour', name: 'Harbour lease', members: [email] }],
  });
  const lina = await addMember(foyer, desk, { email, role: 'staff' });
  await desk.ask(phone, 'About the Zebra clause');
  await desk.idle();
  const { id } = (await owner.post('/people/find', { identity: phone })).body;

  expect((await owner.get(`/people/${id}/export`)).status).toBe(403);
  expect((await download(owner, '/me/export'))['person.json']).not.toContain('Zebra');
  expect((await download(lina, '/me/export'))['person.json']).toContain('Zebra');
  await desk.apply((file) => (file.matters[0].members = []));
  expect((await download(lina, '/me/export'))['person.json']).not.toContain('Zebra');

  await desk.apply((file) =>
    file.matters.push(...['dock', 'pier'].map((key) => ({ key, name: key, members: [email] }))),
  );
  await desk.ask(phone, 'A Zebra question that waits for its matter');
  expect(await tablesWith('Zebra')).toContain('receipts');
  expect((await owner.delete(`/people/${id}`)).status).toBe(409);
  await owner.delete(`/members/${lina.id}`);
  expect((await owner.get(`/people/${id}/export`)).status).toBe(403);
  expect((await owner.delete(`/people/${id}`)).status).toBe(204);
  expect(await tablesWith('Zebra')).toEqual([]);
});

describe('retention', () => {
  const tidyAfter = (days: number) => tidy({ ...foyer.services, clock: { now: () => foyer.clock.now() + days * DAY } });

  test('is off until it is set, and then forgets a quiet customer but not their opt-out', async () => {
    const { desk, owner, regular, tablesWith } = await openAgency({ webhooks: {} });
    const [zebra, walrus] = [await regular('Zebra'), await regular('Walrus')];
    await desk.post(desk.number.webhook.preference(walrus.phone, 'stop'));
    const before = await tablesWith('Zebra');
    await tidyAfter(1000);
    expect((await owner.patch('/settings', { retentionDays: 0 })).status).toBe(400);
    await owner.patch('/settings', { retentionDays: 90 });
    await tidyAfter(89);
    expect(await tablesWith('Zebra')).toEqual(before);

    await tidyAfter(91);
    expect(await tablesWith('Zebra', 'Walrus', zebra.phone)).toEqual([]);
    expect(await desk.column('select id from people where opted_out_at is not null')).toEqual([walrus.personId]);
  });

  test('takes only the old part of a long conversation that goes on', async () => {
    const { desk, regular } = await openAgency({ retentionDays: 30 });
    const { phone } = await regular('Zebra');
    await desk.rows(`insert into messages (id, conversation_id, channel_id, author, text, terms, at, received_at)
      select gen_random_uuid(), conversation_id, channel_id, author, 'Old', terms, at, received_at
      from messages, generate_series(1, 600)`);
    await desk.rows('update conversations set message_count = (select count(*) from messages)');
    await foyer.pass(20 * DAY);
    desk.model.script = () => 'Yes.';
    await desk.ask(phone, 'Still there?');
    await desk.idle();

    await tidyAfter(11);
    expect(await desk.transcript()).toEqual(['person: Still there?', 'agent: Yes.']);
    const counts = ['files', 'notes', 'turns', 'deliveries', 'leads'].map(
      (name) => `(select count(*) from ${name}) ${name}`,
    );
    expect(await desk.rows(`select message_count, ${counts} from conversations`)).toEqual([
      { messageCount: 2, files: 0, notes: 0, turns: 1, deliveries: 1, leads: 1 },
    ]);
  });
});
