import { afterAll, expect, test } from 'vitest';
import { issueLinkCode } from '../../src/domain/people/link-codes.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { startSlack } from '../simulators/slack.ts';
import { startHttpTool } from '../simulators/tools.ts';
import { gate, useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const slack = await startSlack();
afterAll(() => slack.close());
const ANA = 'ana@example.com';

async function onSlack(options = {}) {
  const app = slack.addApp();
  const desk = await foyer.workspace({
    members: [{ email: ANA, name: 'Ana', role: 'owner' }],
    channels: { team: { ...app.settings, agent: 'desk' } },
    ...options,
  });
  const url = () => `${foyer.url}/webhooks/slack/${desk.slug}/team`;
  const send = async (payloads) => expect(await app.post(url(), payloads)).toBe(200);
  const ask = (payloads) =>
    send(payloads)
      .then(desk.idle)
      .then(() => app.posts.at(-1)!);
  return { app, desk, url, send, ask, sam: app.addUser(), posts: () => app.posts.map((post) => post.text) };
}

test('the handshake and every request need a fresh signature', async () => {
  const { app, url, sam } = await onSlack();
  const shake = await fetch(url(), { method: 'POST', ...app.sign({ type: 'url_verification', challenge: 'abc' }) });
  expect(await shake.json()).toEqual({ challenge: 'abc' });
  expect(await app.post(url(), app.event.dm(sam, 'Hi'), { secret: 'wrong' })).toBe(401);
  expect(await app.post(url(), app.event.dm(sam, 'Hi'), { at: Date.now() - 600_000 })).toBe(401);
});

test('a mention is answered once in its thread, as are follow-ups, and chatter and echoes are not', async () => {
  const { app, desk, send, ask, sam, posts } = await onSlack({ agent: { topics: ['houseboats'] } });
  const mention = app.event.mention(sam, 'C1', 'help please');
  const threadTs = mention[0].event.ts;
  expect(await ask([...mention, ...mention])).toMatchObject({ channel: 'C1', threadTs });
  await ask(app.event.reply(app.addUser(), 'C1', 'me too', { threadTs }));
  await send([
    app.event.reply(sam, 'C1', 'elsewhere', { threadTs: '1.1' }),
    app.event.echo(app.posts[0]!),
    app.event.echo({ ...app.posts[0]!, edited: true }),
  ]);
  await desk.idle();
  expect([posts(), desk.number.sends]).toEqual([['You said: help please', 'You said: me too'], []]);
  expect(desk.model.calls[0]!.system).not.toContain('houseboats');
});

test('a rate limit is waited out for as long as Slack asks', async () => {
  const { app, desk, send, sam, posts } = await onSlack();
  app.retryAfter = 600;
  app.script = () => ({ error: 'ratelimited' });
  await send(app.event.dm(sam, 'Hello'));
  const waitsUntil = () => desk.column("select due_at from deliveries where state = 'queued' and tries = 1");
  await expect.poll(async () => +(await waitsUntil())[0]).toBeGreaterThan(foyer.clock.now() + 9 * MINUTE);
  app.script = undefined;
  await foyer.pass(11 * MINUTE);
  await expect.poll(posts).toEqual(['You said: Hello']);
});

test('a press, which Slack never repeats, is taken without asking Slack anything', async () => {
  const { app, desk, send, sam } = await onSlack();
  app.script = ({ method }) => (method === 'auth.test' ? { status: 503 } : undefined);
  const blocks = [{ elements: [{ value: 'villa', text: { text: 'Villa' } }] }];
  await send(app.event.press(sam, { channel: sam.dm, ts: app.nextTs(), text: 'Which?', blocks, pings: [] }, 'Villa'));
  expect(await desk.transcript()).toContain('person: Villa');
});

test('the file of a mention is kept, whichever copy comes first', async () => {
  const { app, desk, send, sam } = await onSlack();
  const [withFile, without] = app.event.mention(sam, 'C1', 'see this', {
    files: [app.addFile(Buffer.from('x'), 'image/png')],
  });
  await send(without);
  await send(withFile);
  await expect.poll(() => desk.column('select mime_type from files')).toEqual(['image/png']);
});

test.each([
  ['an answer', () => 'Done <!channel>', /^Done/],
  ['a failure', () => ({ status: 401 }), /^Sorry/],
])('a slow reply shows a placeholder, which is edited into %s', async (_, outcome, expected) => {
  const { app, desk, send, sam, posts } = await onSlack();
  const model = gate();
  desk.model.script = () => model.passed.then(outcome);
  await send(app.event.dm(sam, 'Hello'));
  await expect.poll(posts).toEqual(['Working on it…']);
  model.open();
  await expect
    .poll(() => app.posts)
    .toMatchObject([{ text: expect.stringMatching(expected), edited: true, pings: [] }]);
});

test('a takeover removes the placeholder, and staff answer on Slack', async () => {
  const { app, desk, send, sam, posts } = await onSlack();
  const model = gate();
  desk.model.script = () => model.passed;
  await send(app.event.dm(sam, 'Hello'));
  await expect.poll(posts).toEqual(['Working on it…']);
  await desk.staff(ANA, 'take');
  model.open();
  await expect.poll(posts).toEqual([expect.stringContaining('Our team has your message')]);
  await desk.staff(ANA, 'reply', { text: 'Ana here.' });
  await expect.poll(() => posts().at(-1)).toBe('Ana here.');
  await desk.staff(ANA, 'handBack');
  await send(app.event.dm(sam, 'Thanks'));
  await expect.poll(() => posts().at(-1)).toBe('You said: Thanks');
});

test('a handoff on WhatsApp reaches the assignee with its reason, transcript and link', async () => {
  const { app, desk } = await onSlack({ agent: { escalation: { assignee: ANA, rules: [{ topic: 'billing' }] } } });
  const ana = app.addUser({ email: ANA });
  await desk.ask(newPhone(), 'Refund me <!everyone>');
  await expect.poll(() => app.posts).toMatchObject([{ channel: ana.dm, pings: [] }]);
  expect(JSON.stringify(app.posts[0])).toMatch(/raised billing.*Refund me.*\/inbox\//);
});

test('only the person who was asked can confirm in a thread', async () => {
  const shop = await startHttpTool();
  const tools = { cancel: { kind: 'http', url: shop.url, method: 'POST', description: 'Cancels.' } };
  const { app, desk, ask, sam } = await onSlack({ tools, agent: { tools: ['cancel'] } });
  desk.model.script = ({ lastText }) =>
    lastText === 'cancel' ? { toolCalls: [{ name: 'cancel', input: {} }] } : 'Done.';
  await ask(app.event.press(app.addUser(), await ask(app.event.mention(sam, 'C1', 'cancel')), 'Yes'));
  expect(shop.calls).toEqual([]);
  await ask(app.event.press(sam, await ask(app.event.mention(sam, 'C1', 'cancel')), 'Yes'));
  await shop.close();
  expect(shop.calls).toHaveLength(1);
});

test('a user is a member only once linked, and never in a channel thread', async () => {
  const knowledge = [
    { key: 'floor', title: 'Commission floor', text: 'The commission floor is zebra.', audience: 'members' },
  ];
  const { app, desk, ask } = await onSlack({ knowledge });
  const ana = app.addUser({ email: ANA });
  const [memberId] = await desk.column('select id from members');
  const newCode = async () =>
    (await foyer.services.db.inWorkspace(desk.id, (tx) => issueLinkCode(tx, memberId, foyer.clock.now()))).code;
  const sees = (payloads) => ask(payloads).then(() => /zebra|private words/.test(desk.lastRequest()));

  const exposed = await newCode();
  await ask(app.event.mention(ana, 'C1', exposed));
  await ask(app.event.dm(ana, exposed));
  expect(await sees(app.event.dm(ana, 'What is the commission floor?'))).toBe(false);
  expect((await ask(app.event.dm(ana, await newCode()))).text).toMatch(/now linked/);
  expect(await sees(app.event.dm(ana, 'In private words: what is the commission floor?'))).toBe(true);
  expect(await sees(app.event.mention(ana, 'C1', 'What is the commission floor?'))).toBe(false);
  expect((await desk.transcript()).join()).not.toContain('FOYER');
});
