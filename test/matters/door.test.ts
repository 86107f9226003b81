import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../src/platform/clock.ts';
import { createFirm } from '../support/firm.ts';
import { gate, useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const REFUSED = /not available to you/;
const WRONG = 'FOYER-AAAA-AAAA';
const codeOf = async (member) => (await member.post('/chat-accounts/code')).body.code;

test('a stranger, a revoked link, a wrong code and an unlisted member get the same bytes, and no turn', async () => {
  const { firm, ana, ben } = await createFirm(foyer, { agent: { members: ['ana@example.com'] } });
  await ana.delete('/chat-accounts/whatsapp');
  const senders = [
    [newPhone(), 'Hello'],
    [ana.phone, 'Hello'],
    [newPhone(), WRONG],
    [ben.phone, 'Hello'],
  ] as const;
  const everyoneWrites = async () => {
    for (const [phone, text] of senders) await firm.say(phone, text);
    await firm.idle();
    return senders.map(([phone]) => firm.number.sentTo(phone).length);
  };

  expect(await everyoneWrites()).toEqual([1, 1, 1, 1]);
  expect(await everyoneWrites()).toEqual([1, 1, 1, 1]);
  await foyer.pass(11 * MINUTE);
  expect(await everyoneWrites()).toEqual([2, 2, 2, 2]);

  const bodies = firm.number.sends.map(({ body: { to, biz_opaque_callback_data, ...rest } }) => JSON.stringify(rest));
  expect([...new Set(bodies)]).toEqual([expect.stringMatching(REFUSED)]);
  expect([firm.model.calls, firm.number.receipts, await firm.transcript()]).toEqual([[], [], []]);
  expect(await firm.rows('select id from conversations')).toEqual([]);
});

test("a refusal comes before canary, in the message's own language", async () => {
  const { firm, ana } = await createFirm(foyer, { agent: { rollout: 'canary' } });
  await ana.ask('ما هو موعد الجلسة القادمة؟');
  await firm.apply((file) => (file.agents.desk.members = []));
  expect(await ana.ask('ok')).toBe((await firm.ask(newPhone(), 'ok')).text);
  expect((await firm.ask(newPhone(), 'ما هو موعد الجلسة القادمة؟')).text).toContain('غير متاح');
});

describe('linking', () => {
  test('a code links one number, once, in place of the last, and enters no transcript', async () => {
    const { firm, ana } = await createFirm(foyer);
    const { code, addresses } = (await ana.post('/chat-accounts/code')).body;
    expect(addresses).toEqual([{ channel: 'sales', url: `https://wa.me/15550100000?text=${code}` }]);
    expect((await ana.post('/panel/desk/messages', { text: code })).status).toBe(400);

    const phone = newPhone();
    expect((await firm.ask(phone, `My code is ${code.toLowerCase()}`)).text).toMatch(/now linked/);
    expect((await firm.ask(newPhone(), code)).text).toMatch(REFUSED);
    expect(await ana.ask('From the old number')).toMatch(REFUSED);
    await firm.ask(phone, 'Hello');
    expect(await ana.thread()).toEqual(['whatsapp: Hello', 'whatsapp: You said: Hello']);
    expect((await ana.get('/chat-accounts')).body.accounts).toEqual([{ kind: 'whatsapp', name: `+${phone}` }]);
  });

  test('a code lapses, and after five guesses even the right one waits an hour', async () => {
    const { firm, ana } = await createFirm(foyer);
    const stale = await codeOf(ana);
    await foyer.pass(11 * MINUTE);
    expect((await firm.ask(newPhone(), stale)).text).toMatch(REFUSED);

    async function linksAfter(guesses: number, phone = newPhone()) {
      for (let guess = 0; guess < guesses; guess++) await firm.say(phone, WRONG);
      await firm.say(phone, await codeOf(ana));
      return (await ana.get('/chat-accounts')).body.accounts[0].name === `+${phone}`;
    }
    const guesser = newPhone();
    expect([await linksAfter(4), await linksAfter(5, guesser)]).toEqual([true, false]);
    await foyer.pass(HOUR);
    expect(await linksAfter(0, guesser)).toBe(true);
  });

  test.each(['announced', 'unannounced'])('a number whose change is %s must be linked again', async (how) => {
    const { firm, ana } = await createFirm(foyer);
    const phone = newPhone();
    await firm.ask([ana.phone, 'AE.1001'], 'Hello');
    expect((await firm.ask('AE.1001', 'Hidden')).text).toBe('You said: Hidden');
    const system = { type: 'user_changed_number', wa_id: phone, user_id: 'AE.1001' };
    if (how === 'announced') await firm.send([ana.phone, 'AE.1001'], { type: 'system', system });
    expect((await firm.ask([phone, 'AE.1001'], 'Again')).text).toMatch(REFUSED);
    expect((await ana.get('/chat-accounts')).body.accounts).toEqual([]);
  });

  test("whoever is given a former member's number does not get their thread", async () => {
    const { firm, ana, ben, cai } = await createFirm(foyer);
    await ana.ask('Privately');
    await cai.delete(`/members/${ana.id}`);
    expect((await cai.post('/invitations', { email: ana.email })).status).toBe(200);
    await firm.ask(ana.phone, await codeOf(ben));
    expect(await ben.panel()).toEqual([]);
  });
});

describe('access is checked again', () => {
  const LOSSES = {
    'the matter': ({ ana, ben }) => ben.delete(`/matters/harbour/members/${ana.id}`),
    'the link': ({ ana }) => ana.delete('/chat-accounts/whatsapp'),
    'the agent': ({ cai, ben }) => cai.patch('/agents/desk', { members: [ben.email] }),
    'the workspace': ({ ana, cai }) => cai.delete(`/members/${ana.id}`),
  };

  test.each(Object.keys(LOSSES))('nothing is sent to someone who loses %s while the model thinks', async (loss) => {
    const people = await createFirm(foyer);
    const model = await people.firm.thinkingAbout(people.ana.phone, 'Hello');
    expect((await LOSSES[loss](people)).status).toBe(204);
    model.open();
    await people.firm.idle();
    expect(people.firm.texts()).toEqual([]);
  });

  test('nor the rest of a long answer', async () => {
    const people = await createFirm(foyer);
    const { firm, ana } = people;
    const [started, first] = [gate(), gate()];
    firm.model.script = () => 'A long answer. '.repeat(400);
    firm.number.script = () => {
      started.open();
      return first.passed;
    };
    await firm.say(ana.phone, 'Hello');
    await started.passed;
    await LOSSES['the matter'](people);
    first.open();
    await firm.idle();
    expect(firm.texts()).toHaveLength(1);
  });
});
