import { describe, expect, onTestFinished, test } from 'vitest';
import { DAY, HOUR } from '../../src/platform/clock.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const secondsAgo = (ms) => Math.floor((foyer.clock.now() - ms) / 1000);

describe('the webhook', () => {
  test('shakes hands only for the token of a channel', async () => {
    const { number } = await foyer.workspace();
    await foyer.workspace({ channel: { verifyToken: '' } });
    const shake = (token) =>
      fetch(`${foyer.url}/webhooks/whatsapp?hub.mode=subscribe&hub.challenge=%3Cb%3E47&hub.verify_token=${token}`);
    const accepted = await shake(number.settings.verifyToken);
    expect([await accepted.text(), accepted.headers.get('content-type')]).toEqual([
      '<b>47',
      expect.stringMatching(/^text\/plain/),
    ]);
    expect([(await shake('wrong')).status, (await shake('')).status]).toEqual([401, 401]);
  });

  test('refuses a wrong signature, a body that is no envelope, and one past the limit', async () => {
    const desk = await foyer.workspace();
    const envelope = desk.number.webhook.text(newPhone(), 'Hello');
    expect(await desk.number.post(foyer.url, envelope, { secret: 'wrong' })).toBe(401);
    expect(await desk.number.post(foyer.url, 'not json')).toBe(401);
    expect(await desk.number.post(foyer.url, 'x'.repeat(5_000_000))).toBe(413);
    expect(await desk.transcript()).toEqual([]);
  });

  test('verifies the raw bytes, however they write other scripts', async () => {
    const desk = await foyer.workspace();
    const envelope = () => desk.number.webhook.text(newPhone(), 'مرحبا 👋 café');
    for (const body of [envelope(), JSON.stringify(envelope())]) {
      expect((await desk.replyAfter(() => desk.post(body))).text).toBe('You said: مرحبا 👋 café');
    }
  });

  test.each(['a\0b', 'half \ud83c emoji', "'); drop table messages; --", '\\u0000 \\', 'x'.repeat(70_000)])(
    'answers a text whatever it holds (%#)',
    async (text) => {
      const desk = await foyer.workspace();
      desk.model.script = () => 'Noted.';
      expect((await desk.ask(newPhone(), text, { name: text })).text).toBe('Noted.');
    },
  );

  test('answers every customer in a batch', async () => {
    const desk = await foyer.workspace();
    const phones = [newPhone(), newPhone(), newPhone(), newPhone()];
    const [a, b, c, d] = phones.map((phone) => desk.number.webhook.text(phone, `I am ${phone}`).entry[0]);
    for (const [entry, other] of [
      [a, b],
      [c, d],
    ]) {
      entry.changes[0].value.messages.push(...other.changes[0].value.messages);
      entry.changes[0].value.contacts.unshift(...other.changes[0].value.contacts);
    }
    await desk.post({ object: 'whatsapp_business_account', entry: [a, c] });
    await desk.idle();
    expect(phones.map((phone) => desk.number.sentTo(phone).map((send) => send.text))).toEqual(
      phones.map((phone) => [`You said: I am ${phone}`]),
    );
  });

  test('answers a repeated delivery once, also after a restart, and the same words twice', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    const envelope = desk.number.webhook.text(phone, 'Book me a viewing');
    await desk.replyAfter(() => Promise.all([desk.post(envelope), desk.post(envelope)]));
    await foyer.restart();
    await desk.post(envelope);
    await desk.idle();
    expect([desk.model.calls.length, desk.number.sends.length]).toEqual([1, 1]);
    await desk.ask(phone, 'Book me a viewing');
    expect(await desk.transcript()).toHaveLength(4);
  });

  test('gives a change only to the channel whose number matches and whose secret verifies it', async () => {
    const number = foyer.graph.addNumber().settings;
    const squatter = await foyer.workspace({ channel: { phoneNumberId: number.phoneNumberId } });
    const sameApp = await foyer.workspace({ channel: { appSecret: number.appSecret } });
    const owner = await foyer.workspace({ channel: number });
    const envelope = squatter.number.webhook.text(newPhone(), 'For the owner');
    envelope.entry[0].changes[0].value.metadata.phone_number_id = number.phoneNumberId;
    expect(await owner.number.post(foyer.url, envelope, { secret: number.appSecret })).toBe(200);
    await owner.idle();
    expect(await owner.transcript()).toEqual(['person: For the owner', 'agent: You said: For the owner']);
    expect([await squatter.transcript(), await sameApp.transcript()]).toEqual([[], []]);
  });

  test('answers 500 when a message cannot be stored, and keeps its neighbours', async () => {
    const desk = await foyer.workspace();
    const [good, bad] = [newPhone(), newPhone()];
    const unindexable = Array.from({ length: 400 }, () => crypto.randomUUID()).join('');
    const envelope = desk.number.webhook.text(bad, 'Unstorable', { id: unindexable });
    envelope.entry.push(...desk.number.webhook.text(good, 'Fine').entry);
    expect(await desk.number.post(foyer.url, envelope)).toBe(500);
    await expect.poll(desk.transcript).toEqual(['person: Fine', 'agent: You said: Fine']);
  });
});

describe('kinds of message', () => {
  test('an album from a new customer is one person, one conversation and one reply', async () => {
    const desk = await foyer.workspace({ agent: { gatherMs: 100 } });
    const phone = newPhone();
    const startClock = foyer.stopClock();
    onTestFinished(startClock);
    const photo = () => ({ id: desk.number.addMedia(Buffer.from('photo'), 'image/jpeg'), mime_type: 'image/jpeg' });
    await Promise.all(Array.from({ length: 5 }, () => desk.send(phone, { type: 'image', image: photo() })));
    startClock();
    await desk.idle();
    expect(await desk.rows('select (select count(*) from people) p, (select count(*) from conversations) c')).toEqual([
      { p: 1, c: 1 },
    ]);
    expect([(await desk.transcript()).length, desk.number.sends.length]).toEqual([6, 1]);
  });

  test('what cannot be read gets a useful reply, and its content may follow under the same ID', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    const unsupported = { type: 'unsupported', errors: [{ code: 131060 }] };
    expect((await desk.replyAfter(() => desk.send(phone, unsupported, { id: 'wamid.same' }))).text).toMatch(
      /type what/,
    );
    expect(desk.model.calls).toEqual([]);
    expect((await desk.ask(phone, 'The villa in your ad', { id: 'wamid.same' })).text).toMatch(/villa/);
  });

  test('reactions, history and unknown fields get no reply', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    const { messages } = desk.number.webhook.text(phone, 'Old words').entry[0].changes[0].value;
    await desk.send(phone, { type: 'reaction', reaction: { message_id: 'wamid.x', emoji: '👍' } });
    await desk.post(desk.number.webhook.envelope({ messages }, 'history'));
    await desk.post(desk.number.webhook.envelope({ messages }, 'something_new'));
    expect(await desk.transcript()).toEqual([]);
  });

  test('the model sees what is quoted, but never from another person', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    desk.model.script = () => 'The Marina flat has a balcony.';
    const reply = await desk.ask(phone, 'Two bedrooms please', { id: 'wamid.mine' });
    desk.model.script = () => 'Yes.';
    const lastSeen = () => desk.model.calls.at(-1)!.messages.at(-1)!.text;
    await desk.ask(phone, 'This one?', { context: { id: reply.id } });
    expect(lastSeen()).toContain('Marina flat');
    await desk.ask(phone, 'As I said', { context: { id: 'wamid.mine' } });
    expect(lastSeen()).toContain('Two bedrooms');
    await desk.ask(newPhone(), 'And this?', { context: { id: reply.id } });
    expect(lastSeen()).not.toContain('Marina');
  });

  test('the model sees the ad that a person came from', async () => {
    const desk = await foyer.workspace();
    await desk.ask(newPhone(), 'Is it available?', { referral: { headline: 'Palm villas', source_type: 'ad' } });
    expect(desk.model.calls[0]!.messages[0]!.text).toContain('Palm villas');
  });

  test('a resume that arrives late does not undo a later stop', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    async function choose(value, ago) {
      await desk.post(desk.number.webhook.preference(phone, value, { timestamp: secondsAgo(ago) }));
      return (await desk.column('select opted_out_at is not null from people'))[0];
    }
    await choose('stop', 4 * HOUR);
    expect([await choose('stop', 2 * HOUR), await choose('resume', 3 * HOUR)]).toEqual([true, true]);
    expect(await choose('resume', HOUR)).toBe(false);
  });

  test("messages that come a day late are put in Meta's order and kept for people", async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    await desk.say(phone, 'Second', { timestamp: secondsAgo(DAY + 5 * HOUR) });
    await desk.say(phone, 'First', { timestamp: secondsAgo(DAY + 6 * HOUR) });
    await desk.idle();
    expect(await desk.transcript()).toEqual(['person: First', 'person: Second']);
    expect(await desk.column('select unanswered from messages')).toEqual(['kept', 'kept']);
    expect(await desk.column('select attention from conversations')).toEqual(['window-closed']);
    expect((await desk.ask(phone, 'Late, but in time', { timestamp: secondsAgo(23 * HOUR) })).text).toMatch(/in time/);
  });
});

describe('who is writing', () => {
  const changed = (from, to, previous_user_id, user_id) =>
    [
      [from, previous_user_id],
      { type: 'system', system: { type: 'user_changed_number', wa_id: to, user_id, previous_user_id } },
    ] as const;

  test('a phone that shows and then hides is one person, and one that never shows is another', async () => {
    const desk = await foyer.workspace();
    await desk.ask([newPhone(), 'AE.1001'], 'First');
    expect((await desk.ask('AE.1001', 'Second')).to).toBe('AE.1001');
    expect(desk.model.calls[1]!.messages).toHaveLength(3);
    expect((await desk.ask('AE.2002', 'Hello')).to).toBe('AE.2002');
    expect(await desk.rows('select 1 from people')).toHaveLength(2);
  });

  test('one phone at two workspaces shares nothing: not an ID, its history or an opt-out', async () => {
    const [first, second, phone] = [await foyer.workspace(), await foyer.workspace(), newPhone()];
    await first.ask([phone, 'AE.1001'], 'My divorce', { id: 'wamid.shared' });
    await first.ask([phone, 'AE.1001'], 'STOP');
    await second.ask([phone, 'AE.1001'], 'Hello', { id: 'wamid.shared' });
    expect(second.lastRequest()).not.toContain('divorce');
    expect(await second.column('select opted_out_at from people')).toEqual([null]);
  });

  test("a number that has gone to someone else does not bring its last holder's history", async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    await desk.ask([phone, 'AE.1001'], 'My divorce');
    await desk.ask([phone, 'AE.2002'], 'Hello');
    expect(desk.lastRequest()).not.toContain('divorce');
    await desk.ask('AE.1001', 'Me again');
    expect(desk.lastRequest()).toContain('divorce');
  });

  test('nor does it when its new holder first wrote with it hidden, or announces it as theirs', async () => {
    const desk = await foyer.workspace();
    const [shown, announced] = [newPhone(), newPhone()];
    await desk.ask([shown, 'AE.1'], 'My divorce');
    await desk.ask([announced, 'AE.2'], 'My debts');
    await desk.ask('AE.3', 'Hello');
    await desk.ask([shown, 'AE.3'], 'Here is my number');
    await desk.send(...changed(shown, announced, 'AE.3', 'AE.4'));
    await desk.ask([announced, 'AE.4'], 'And my new one');
    expect(desk.lastRequest()).toContain('Here is my number');
    expect(desk.lastRequest().match(/divorce|debts/g)).toBeNull();
  });

  test('someone known apart by their phone and by their user ID becomes one person', async () => {
    const desk = await foyer.workspace();
    const phone = newPhone();
    for (const from of [phone, 'AE.1', [phone, 'AE.1']]) await desk.ask(from, 'Hello');
    expect(await desk.rows('select 1 from people')).toHaveLength(1);
  });

  test('an Argentine landline is not the member whose mobile has its digits', async () => {
    const desk = await foyer.workspace({ members: [{ email: 'ana@example.com', phone: '+54 9 11 2345-6789' }] });
    await desk.ask('541123456789', 'Hola');
    await desk.ask('5491123456789', 'Soy Ana');
    expect(await desk.column('select mode from conversations order by created_at')).toEqual(['customer', 'member']);
  });

  test('a Brazilian number is one person with or without its ninth digit', async () => {
    const desk = await foyer.workspace({ agent: { rollout: 'canary', canary: ['+55 11 98765-4321'] } });
    expect((await desk.ask('551187654321', 'Olá')).to).toBe('551187654321');
    await desk.ask('5511987654321', 'De novo');
    expect(await desk.rows('select 1 from conversations')).toHaveLength(1);
  });

  test.each(['before', 'after'])(
    'a changed number keeps its history when the notice comes %s its first message',
    async (when) => {
      const desk = await foyer.workspace();
      const [old, fresh] = [newPhone(), newPhone()];
      await desk.ask([old, 'AE.11'], 'I want a villa');
      if (when === 'after') await desk.ask([fresh, 'AE.22'], 'New phone');
      await desk.send(...changed(old, fresh, 'AE.11', 'AE.22'));
      expect((await desk.ask([fresh, 'AE.22'], 'Any news?')).to).toBe(fresh);
      expect(desk.model.calls.at(-1)!.messages[0]!.text).toContain('villa');
      expect(await desk.rows('select 1 from conversations')).toHaveLength(1);

      expect((await desk.ask('AE.11', 'Sent long ago', { timestamp: secondsAgo(HOUR) })).to).toBe(fresh);
      await desk.ask([old, 'AE.33'], 'I have this number now');
      expect(desk.model.calls.at(-1)!.messages).toHaveLength(1);
    },
  );

  test('a regular customer who takes a new name, or becomes a member, is met as they now are', async () => {
    const [desk, phone] = [await foyer.workspace(), newPhone()];
    await desk.ask(phone, 'First');
    const [name] = await desk.column('select name from people');
    await desk.rows("update people set name = 'An earlier name'");
    await desk.ask(phone, 'Second');
    expect(await desk.column('select name from people')).toEqual([name]);
    await desk.apply((file) => (file.members = [{ email: 'ana@example.com', name, phone: `+${phone}` }]));
    await desk.ask(phone, 'Third');
    expect(await desk.column('select mode from conversations order by created_at')).toEqual(['customer', 'member']);
  });

  test('a member has a conversation apart, and is a stranger again after changing number', async () => {
    const [old, fresh] = [newPhone(), newPhone()];
    const desk = await foyer.workspace();
    await desk.ask([old, 'AE.11'], 'As a customer');
    await desk.apply((file) => (file.members = [{ email: 'ana@example.com', phone: `+${old}` }]));
    await desk.ask('AE.11', 'As a member');
    expect(desk.model.calls.at(-1)!.messages).toHaveLength(1);
    await desk.send(...changed(old, fresh, 'AE.11', 'AE.22'));
    await desk.ask([fresh, 'AE.22'], 'From my new number');
    expect(await desk.column('select mode from conversations order by created_at')).toEqual([
      'customer',
      'member',
      'customer',
    ]);
  });
});
