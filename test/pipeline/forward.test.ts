import { expect, test } from 'vitest';
import { issueLinkCode } from '../../src/domain/people/link-codes.ts';
import { HOUR, MINUTE } from '../../src/platform/clock.ts';
import { startOldBot } from '../simulators/old-bot.ts';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();

async function cutover(agent = {}, more = {}) {
  const listed = newPhone();
  const bot = await startOldBot();
  const desk = await foyer.workspace({
    agent: { rollout: 'canary', canary: [listed], ...agent },
    channel: { forwardTo: bot.url },
    ...more,
  });
  bot.secret = desk.number.settings.appSecret;
  // The wait between tries grows with the real time that they have been failing, up to a minute.
  const drained = () => expect.poll(() => desk.rows('select 1 from forwards'), { timeout: 2 * MINUTE }).toEqual([]);
  return { desk, bot, listed, drained, webhook: desk.number.webhook };
}

const changeOf = (envelope) => envelope.entry[0].changes[0];

test('the old bot gets its own people only, signed and once, and they get no transcript', async () => {
  const { desk, bot, listed, drained, webhook } = await cutover();
  const theirs = webhook.text(newPhone(), 'مرحبا 👋 a/b@c', { name: 'Omar' });
  const mixed = webhook.text(listed, 'Hello', { name: 'Lina' });
  for (const name of ['messages', 'contacts']) changeOf(mixed).value[name].push(...changeOf(theirs).value[name]);

  await desk.replyAfter(() => desk.post(mixed));
  await desk.post(mixed);
  await drained();
  expect(bot.received).toEqual([JSON.parse(JSON.stringify(theirs))]);
  expect(await desk.column("select text from messages where author = 'person'")).toEqual(['Hello']);
  expect(await desk.column('select name from people where name is not null')).toEqual(['Lina']);
});

test("a number that changes hands on the old bot's side does not bring its last holder's history", async () => {
  const { desk, listed } = await cutover();
  const phone = newPhone();
  const rollOut = (canary) => desk.apply((file) => (file.agents.desk.canary = canary));
  await rollOut([phone]);
  await desk.ask([phone, 'AE.1'], 'My divorce');
  await rollOut([listed]);
  await desk.say([phone, 'AE.2'], 'I have this number now');
  await rollOut([phone]);
  await desk.ask([phone, 'AE.2'], 'Hello');
  expect(desk.lastRequest()).not.toContain('divorce');
});

test('a repeat stays on the side that first had it, after the rollout has changed', async () => {
  const { desk, bot, drained, webhook } = await cutover();
  const phone = newPhone();
  const [before, after] = [webhook.text(phone, 'Before'), webhook.text(phone, 'After')];
  await desk.post(before);
  await desk.apply((file) => (file.agents.desk.rollout = 'everyone'));
  await desk.post(before);
  await desk.replyAfter(() => desk.post(after));
  await desk.apply((file) => (file.agents.desk.rollout = 'canary'));
  await desk.post(after);
  await desk.say(phone, 'Back');
  await drained();
  expect(bot.texts()).toEqual(['Before', 'Back']);
  expect(await desk.column("select text from messages where author = 'person'")).toEqual(['After']);
});

test("statuses go to whoever made the send, and the account's events to both", async () => {
  const { desk, bot, listed, drained, webhook } = await cutover();
  const sent = await desk.ask(listed, 'Hello');
  await desk.idle();
  await desk.post(webhook.status(sent, 'delivered'));
  await desk.post(webhook.status(sent, 'read', { withoutCallbackData: true }));
  const others = { id: 'wamid.old', to: listed, callbackData: crypto.randomUUID() };
  const delivered = webhook.status(others, 'delivered');
  for (const envelope of [delivered, delivered, webhook.status(others, 'read')]) await desk.post(envelope);
  await drained();
  await desk.post(webhook.envelope({ event: 'ACCOUNT_VIOLATION' }, 'account_update'));
  await drained();
  expect(bot.received.map(changeOf)).toMatchObject([
    { value: { statuses: [{ id: 'wamid.old', status: 'delivered' }] } },
    { value: { statuses: [{ id: 'wamid.old', status: 'read' }] } },
    { field: 'account_update', value: { event: 'ACCOUNT_VIOLATION' } },
  ]);
  expect(await desk.column('select state from deliveries')).toEqual(['read']);
  expect(await desk.alerts()).toEqual(['channel-notice']);
});

test('people keep their side as the percentage rises, and when their phone hides', async () => {
  const { desk, bot, drained } = await cutover({ rollout: 'percentage', percentage: 40 });
  const people = Array.from({ length: 40 }, (_, index) => ({ phone: newPhone(), userId: `AE.${index}` }));
  async function sides(round: string, as: (person) => unknown) {
    await Promise.all(people.map((person, index) => desk.say(as(person), `${round} ${index}`)));
    await drained();
    const heard = await desk.column("select text from messages where author = 'person'");
    const ours = people.map((_, index) => heard.includes(`${round} ${index}`));
    expect(people.map((_, index) => !bot.texts().includes(`${round} ${index}`))).toEqual(ours);
    return people.filter((_, index) => ours[index]);
  }

  const first = await sides('shown', (person) => person);
  expect(first.length).toBeGreaterThan(0);
  expect(await sides('hidden', ({ userId }) => userId)).toEqual(first);
  await desk.idle();
  expect(await desk.rows('select 1 from conversations where attention is not null')).toEqual([]);
  await desk.apply((file) => (file.agents.desk.percentage = 90));
  const second = await sides('wider', ({ phone }) => phone);
  expect(second).toEqual(expect.arrayContaining(first));
  expect(second.length).toBeGreaterThan(first.length);
});

test('a failing target alerts, then gets everything in order, also after a restart', async () => {
  const { desk, bot, drained } = await cutover();
  bot.statusFor = (text) => (text === 'One' ? 502 : 200);
  const phone = newPhone();
  for (const text of ['One', 'Two', 'Three']) await desk.say(phone, text);
  await desk.say(newPhone(), 'Another');
  await expect.poll(bot.texts).toEqual(['Another']);
  expect(await desk.alerts()).toEqual([]);
  await foyer.pass(2 * MINUTE);
  await expect.poll(desk.alerts).toEqual(['forward-failing']);

  await foyer.restart();
  bot.statusFor = () => 200;
  await drained();
  expect(bot.texts()).toEqual(['Another', 'One', 'Two', 'Three']);
  expect(await desk.alerts()).toEqual([]);
});

test.each([
  ['has failed for an hour', () => foyer.pass(HOUR)],
  ['is no longer named', (desk) => desk.apply((file) => delete file.channels.sales.forwardTo)],
])('a waiting message goes to the inbox when the old bot %s', async (_, happen) => {
  const { desk, bot, drained } = await cutover();
  bot.statusFor = () => 500;
  await desk.say(newPhone(), 'Anyone?');
  await happen(desk);
  await drained();
  await expect.poll(() => desk.column('select attention from conversations')).toEqual(['canary']);
  expect(await desk.transcript()).toEqual(['person: Anyone?']);
});

test('a message that the old bot never took comes to the inbox as it was edited', async () => {
  const { desk, bot, drained } = await cutover();
  const [phone, message] = [newPhone(), { type: 'text', text: { body: 'At 6' } }];
  bot.statusFor = () => 500;
  await desk.say(phone, 'At 5', { id: 'wamid.a' });
  await desk.send(phone, { type: 'edit', edit: { original_message_id: 'wamid.a', message } });
  await foyer.pass(HOUR);
  await drained();
  expect(await desk.transcript()).toEqual(['person: At 6']);
});

test('going back does not take a customer from the person who is helping them', async () => {
  const { desk, bot, drained } = await cutover({ rollout: 'everyone' });
  const [phone, { email }] = [newPhone(), await addMember(foyer, desk)];
  await desk.ask(phone, 'Hello');
  await desk.staff(email, 'take');
  await desk.apply((file) => (file.agents.desk.rollout = 'canary'));
  await desk.say(phone, 'Still there?');
  await drained();
  expect(bot.received).toEqual([]);
  expect(await desk.transcript()).toContain('person: Still there?');
});

test('a listed number keeps its side when its user ID changes, and an opt-out reaches both sides', async () => {
  const { desk, bot, listed, drained, webhook } = await cutover();
  await desk.ask({ phone: listed, userId: 'AE.1' }, 'Hello');
  const update = { user_id: { previous: 'AE.1', current: 'AE.2' }, wa_id: listed };
  await desk.post(webhook.envelope({ user_id_update: [update] }, 'user_id_update'));
  await desk.ask('AE.2', 'It is me again');
  await desk.post(webhook.preference(newPhone(), 'stop'));
  await drained();
  expect(bot.received.map((envelope) => changeOf(envelope).field)).toEqual(['user_preferences']);
  expect(await desk.rows('select 1 from people where opted_out_at is not null')).toHaveLength(1);
});

test('an agent for members refuses strangers itself', async () => {
  const { desk, bot, drained } = await cutover({ access: 'members' });
  await desk.ask(newPhone(), 'Hello');
  await drained();
  expect([bot.received, desk.model.calls]).toEqual([[], []]);
});

test('a link code from an unknown number never reaches the old bot', async () => {
  const { desk, bot, drained } = await cutover();
  const [phone, { id }] = [newPhone(), await addMember(foyer, desk)];
  const { code } = await foyer.services.db.inWorkspace(desk.id, (tx) => issueLinkCode(tx, id, foyer.clock.now()));
  await desk.ask(phone, code);
  await desk.say(phone, 'Now as a member');
  await desk.say(newPhone(), 'Meet me in the foyer');
  await drained();
  expect(bot.texts()).toEqual(['Meet me in the foyer']);
});
