import { describe, expect, onTestFinished, test } from 'vitest';
import { storeFile } from '../../src/domain/files/files.ts';
import { HOUR } from '../../src/platform/clock.ts';
import { client } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { allPages, namesFor, openInbox, search, threadFor } from '../support/inbox.ts';

const foyer = useFoyer();
const LONG = Array.from({ length: 300 }, (_, n) => `Sentence number ${n} is here.`).join(' ');

describe('the list', () => {
  test('has the latest first, and each filter holds its own', async () => {
    const { desk, owner, customer } = await openInbox(foyer);
    const [flagged, held, mine] = [await customer('Flagged'), await customer('Held'), await customer('Mine')];
    await desk.rows("update conversations set attention = 'loop' where id = $1", flagged.id);
    await desk.rows('update conversations set handoff_at = now() where id = any($1)', [held.id, mine.id]);
    await desk.rows('update conversations set assignee_id = $2 where id = $1', mine.id, owner.id);
    await owner.post(`${held.path}/read`);

    expect(await namesFor(owner)).toEqual(['Mine', 'Held', 'Flagged']);
    expect(await namesFor(owner, { filter: 'mine' })).toEqual(['Mine']);
    expect(await namesFor(owner, { filter: 'attention' })).toEqual(['Flagged']);
    expect(await namesFor(owner, { filter: 'people' })).toEqual(['Mine', 'Held']);
    expect(await namesFor(owner, { filter: 'unread' })).toEqual(['Mine', 'Flagged']);
    expect((await owner.get('/inbox')).body.counts).toEqual({ mine: 1, attention: 1, people: 2, unread: 2 });
  });

  test('narrows by channel and by agent', async () => {
    const visas = foyer.graph.addNumber();
    const { desk, owner, customer } = await openInbox(foyer, {
      agents: { visas: { rollout: 'everyone' } },
      channels: { visas: { ...visas.settings, agent: 'visas' } },
    });
    const { phone } = await customer('Dana', 'A flat, please');
    await visas.post(foyer.url, visas.webhook.text(phone, 'A visa, please'));
    await desk.idle();
    const agents = async (query) => (await owner.get(`/conversations?${query}`)).body.items.map((item) => item.agent);
    expect(await agents('')).toEqual(['visas', 'desk']);
    expect(await agents('channel=sales')).toEqual(['desk']);
    expect(await agents('agent=visas')).toEqual(['visas']);
    expect(await agents('agent=nobody')).toEqual([]);
  });

  test('pages through conversations of the same instant, and refuses a made-up cursor', async () => {
    const { desk, owner, customer } = await openInbox(foyer);
    for (const name of 'ABCDE') await customer(name);
    await desk.rows("update conversations set active_at = '2026-01-01 10:00:00.123456'");
    expect((await allPages(owner, '/conversations?limit=2')).map(({ name }) => name).sort()).toEqual([...'ABCDE']);
    expect((await owner.get('/conversations?cursor=WyJ4IiwieSJd')).status).toBe(400);
  });

  test('shows who waits from their first unanswered message, and unread again when they write', async () => {
    const { desk, owner, customer } = await openInbox(foyer);
    const dana = await customer('Dana');
    await owner.post(`${dana.path}/read`);
    expect((await owner.get(dana.path)).body).toMatchObject({ unread: false, waitingSince: null });

    await desk.apply((file) => (file.agents.desk.rollout = 'canary'));
    const first = new Date(foyer.clock.now() - 2 * HOUR);
    await desk.say(dana.phone, 'Anyone?', { timestamp: first });
    await customer('Dana', 'Hello?', dana.phone);
    const [at] = await desk.column("select at from messages where text = 'Anyone?'");
    expect((await owner.get(dana.path)).body).toMatchObject({ unread: true, waitingSince: at.toISOString() });
  });
});

test('a search finds names, numbers and words as people type them', async () => {
  const { desk, owner, customer } = await openInbox(foyer);
  desk.model.script = () => 'Noted.';
  await customer('José Álvarez', 'Are you renting villas in Jumeirah?', '971501234567');
  await customer('أحمد حمادة', 'أبحث عن الشقق في المارينا', '971559876543');
  await customer('100% Kim', 'My order is 48213', '447700900123');
  const found = {
    'José Álvarez': [
      'alvarez JOSE',
      '050 123 4567',
      '+971 (0)50 123-4567',
      '00971501234567',
      '٠٥٠١٢٣٤٥٦٧',
      'rent villa',
    ],
    'أحمد حمادة': ['احمد', 'حماده', '\u202a+971 55 987 6543\u202c', '6543', 'مارينا'],
    '100% Kim': ['%', '07700 900123', '48213'],
  };
  for (const [name, searches] of Object.entries(found)) {
    for (const typed of searches) expect(await search(owner, typed), typed).toEqual([name]);
  }
  for (const typed of ['villa order', '_', 'the', '97', "'; --", '\\']) {
    expect(await search(owner, typed), typed).toEqual([]);
  }
  expect((await owner.get('/conversations?words=villa')).body.items[0].preview.text).toContain('villas in Jumeirah');
});

test('a search reads on through thousands of conversations, and misses none', async () => {
  const { desk, owner } = await openInbox(foyer);
  await desk.rows('insert into people (name) select n from generate_series(1, 2100) n');
  await desk.rows(`insert into conversations (person_id, agent_id, mode)
    select p.id, a.id, 'customer' from people p, agents a`);
  // Matches fall on both sides of a stretch's end.
  const expected = await desk.column(`
    insert into messages (id, conversation_id, channel_id, author, text, terms, at, received_at)
    select id, id, id, 'person', 'Villa', '{villa}', now(), now()
    from (select id, row_number() over (order by id desc) as place from conversations) places
    where place in (1, 1000, 1001, 1002, 2100) returning id`);
  const found = await allPages(owner, '/conversations?words=villas&limit=4');
  expect(found.map(({ id }) => id)).toEqual(expected.sort().reverse());
});

describe('a thread', () => {
  test('pages through messages and notes in order', async () => {
    const { desk, owner, customer } = await openInbox(foyer);
    desk.model.script = () => 'Welcome.';
    const dana = await customer('Dana');
    for (const text of ['One', 'Two', 'Three']) await owner.post(`${dana.path}/notes`, { text });
    const entries = await allPages(owner, `${dana.path}/messages?limit=2`);
    expect(entries.map(({ text }) => text)).toEqual(['Three', 'Two', 'One', 'Welcome.', 'Hello']);
    expect(entries[0]).toMatchObject({ author: 'note', member: { name: owner.name }, channel: null, delivery: null });
  });

  test("shows a reply's channel, how far its slowest part has got, and its trace", async () => {
    const { desk, owner, customer } = await openInbox(foyer);
    desk.model.script = () => LONG;
    const dana = await customer('Dana');
    for (const [index, send] of desk.number.sends.entries()) {
      await desk.post(desk.number.webhook.status(send, index === 1 ? 'delivered' : 'read'));
    }
    const [reply] = await threadFor(owner, dana);
    expect(reply).toMatchObject({ channel: { key: 'sales', name: 'WhatsApp' }, delivery: { state: 'delivered' } });
    expect((await owner.get(`${dana.path}/turns/${reply.turnId}`)).body.outcome).toBe('answered');
  });

  test.each([
    ['image/png', 'image/png', 'inline'],
    ['audio/ogg; codecs=opus', 'audio/ogg', 'inline'],
    ['text/html', 'text/html', 'attachment'],
    ['image/svg+xml', 'image/svg+xml', 'attachment'],
    ['image/png; a=b, text/html', 'image/png', 'inline'],
    ['صورة', 'application/octet-stream', 'attachment'],
  ])('serves a file of type %s so that it cannot run', async (mimeType, served, disposition) => {
    const { desk, owner, customer } = await openInbox(foyer);
    const dana = await customer('Dana');
    const file = { conversationId: dana.id, mimeType, name: 'عقد.bin', bytes: Buffer.from('<h1>Hi</h1>') };
    const id = await foyer.services.db.inWorkspace(desk.id, (tx) => storeFile(tx, file));
    const { headers, body } = await owner.get(`${dana.path}/files/${id}`);
    expect([body, headers.get('content-type')]).toEqual(['<h1>Hi</h1>', served]);
    expect(headers.get('content-disposition')).toMatch(new RegExp(`^${disposition};`));
    expect(headers.get('content-security-policy')).toContain('sandbox');
  });
});

describe('a retry', () => {
  async function afterFailure() {
    const inbox = await openInbox(foyer);
    const faults = [undefined, { code: 131026 }];
    inbox.desk.model.script = () => LONG;
    inbox.desk.number.script = () => faults.shift();
    const dana = await inbox.customer('Dana');
    const [reply] = await threadFor(inbox.owner, dana);
    return { ...inbox, dana, reply, retry: () => inbox.owner.post(`${dana.path}/messages/${reply.id}/retry`) };
  }

  test('sends the parts that did not go out, once, however often it is pressed', async () => {
    const { desk, owner, dana, reply, retry } = await afterFailure();
    expect(reply.delivery).toEqual({ state: 'failed', reason: expect.stringContaining('131026'), retryable: true });
    expect((await Promise.all([retry(), retry()])).map(({ status }) => status).sort()).toEqual([204, 409]);
    await desk.idle();
    expect(desk.number.sends.map(({ text }) => text).join(' ')).toBe(LONG);
    expect((await threadFor(owner, dana))[0].delivery).toEqual({ state: 'accepted', retryable: false });
    expect((await owner.get(dana.path)).body.attention).toBeNull();
    expect(await desk.column('select id from messages where undelivered')).toEqual([]);
  });

  test('that fails again needs attention again', async () => {
    const { desk, owner, dana, retry } = await afterFailure();
    desk.number.script = () => ({ code: 131026 });
    await retry();
    await desk.idle();
    expect((await owner.get(dana.path)).body.attention).toBe('send-failed');
  });

  test('is not offered for what Foyer said unasked', async () => {
    const { desk, owner, dana, retry } = await afterFailure();
    await desk.rows("update deliveries set kind = 'notice'");
    expect((await threadFor(owner, dana))[0].delivery.retryable).toBe(false);
    expect((await retry()).status).toBe(409);
  });

  test("of the agent's reply is refused while people hold the conversation", async () => {
    const { desk, retry } = await afterFailure();
    await desk.rows('update conversations set handoff_at = now()');
    expect((await retry()).status).toBe(409);
    expect(await desk.column('select state from deliveries order by id')).toEqual(['accepted', 'failed', 'cancelled']);
  });
});

test('a note is never sent, never shown to the model, and does not silence the agent', async () => {
  const { desk, owner, customer } = await openInbox(foyer);
  const dana = await customer('Dana');
  expect((await owner.post(`${dana.path}/notes`, { text: 'She haggles: hold firm' })).status).toBe(204);
  expect((await owner.post(`${dana.path}/notes`, { text: ' \n' })).status).toBe(400);
  await customer('Dana', 'Will you hold firm?', dana.phone);
  expect(desk.number.sends).toHaveLength(2);
  expect(JSON.stringify([desk.number.sends, desk.model.calls.map(({ body }) => body)])).not.toContain('haggles');
});

test.runIf(process.env.TEST_DATABASE_URL)('what happens at one process is heard at another', async () => {
  const { desk, owner, customer } = await openInbox(foyer);
  const dana = await customer('Dana');
  const peer = await foyer.startPeer();
  onTestFinished(peer.stop);
  const stream = await client(peer, owner.headers, `/workspaces/${desk.slug}`).open('GET', '/changes');
  const events = stream.body!.pipeThrough(new TextDecoderStream()).getReader();
  await events.read();

  await owner.post(`${dana.path}/notes`, { text: 'Call her back' });
  expect((await events.read()).value).toContain(JSON.stringify({ topic: 'conversation', id: dana.id }));
  await events.cancel();
});
