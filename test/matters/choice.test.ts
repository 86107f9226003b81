import { expect, test } from 'vitest';
import { HOUR } from '../../src/platform/clock.ts';
import { createFirm } from '../support/firm.ts';
import { useFoyer } from '../support/foyer.ts';

const foyer = useFoyer();
const matter = (key: string, name: string, restricted = false) => ({
  key,
  name,
  restricted,
  members: ['ana@example.com'],
});
const TWO = [matter('harbour', 'Harbour lease'), matter('mill', 'Mill sale')];
const labelsOf = ({
  body: {
    interactive: { action },
  },
}) => action.buttons?.map(({ reply }) => reply.title) ?? action.sections[0].rows.map(({ title }) => title);

async function onMatters(matters) {
  const { firm, ...people } = await createFirm(foyer, { matters });
  const { phone } = people.ana;
  const pick = async (menu, label: string) => (await firm.replyAfter(() => firm.tap(phone, menu, label))).text;
  return { firm, ...people, pick, menuAfter: (text: string) => firm.ask(phone, text) };
}

test('with no matter the conversation has none, and with one it is chosen', async () => {
  const { ana, cai } = await createFirm(foyer);
  expect([await cai.ask('Hello'), await ana.ask('Hello')]).toEqual(['You said: Hello', 'You said: Hello']);
  expect([await cai.panel(''), await ana.panel(''), await ana.panel()].map(({ length }) => length)).toEqual([2, 0, 2]);
  expect(await cai.ask('/matter')).toMatch(/not on any matter/);
});

test('with several, the question waits for the choice, which sticks until a switch or eight idle hours', async () => {
  const { firm, ana, pick, menuAfter } = await onMatters(TWO);
  const menu = await menuAfter('When is it due?');
  expect([labelsOf(menu), firm.model.calls, await firm.transcript()]).toEqual([['Harbour lease', 'Mill sale'], [], []]);
  expect(await pick(menu, 'Mill sale')).toBe('*Mill sale*\n\nYou said: When is it due?');
  await foyer.pass(7 * HOUR);
  expect(await ana.ask('And then?')).toBe('You said: And then?');

  expect(await pick(await menuAfter('/matter'), 'Harbour lease')).toMatch(/^Now on Harbour lease/);
  expect(await ana.ask('Rent?')).toBe('*Harbour lease*\n\nYou said: Rent?');
  expect(firm.lastRequest()).not.toContain('When is it due?');
  expect(await ana.thread()).toEqual(['whatsapp: Rent?', 'whatsapp: You said: Rent?']);
  expect(await ana.panel('mill')).toHaveLength(4);

  await foyer.pass(9 * HOUR);
  expect((await menuAfter('Still there?')).text).toMatch(/Which matter/);
});

test('a question that waits for the choice can still be edited or withdrawn', async () => {
  const { firm, ana, pick } = await onMatters(TWO);
  await firm.ask(ana.phone, 'The wrong client', { id: 'wamid.wrong' });
  const menu = await firm.ask(ana.phone, 'When is it do?', { id: 'wamid.typo' });
  const message = { type: 'text', text: { body: 'When is it due?' } };
  await firm.send(ana.phone, { type: 'edit', edit: { original_message_id: 'wamid.typo', message } });
  await firm.send(ana.phone, { type: 'revoke', revoke: { original_message_id: 'wamid.wrong' } });
  await firm.send(ana.phone, { type: 'edit', edit: { original_message_id: 'wamid.late', message } });
  await firm.ask(ana.phone, 'Overtaken by its edit', { id: 'wamid.late' });
  await pick(menu, 'Mill sale');
  expect(await firm.column("select text from messages where author = 'person'")).toEqual(
    Array(2).fill('When is it due?'),
  );
});

test('past ten it is found by name, but a restricted one is known only by its key', async () => {
  const many = Array.from({ length: 10 }, (_, index) => matter(`estate-${index}`, `Estate of client ${index}`));
  const { firm, ana, menuAfter } = await onMatters([
    ...many,
    ...TWO,
    matter('a-7', 'Falcon takeover', true),
    matter('zinc', 'Mill repairs'),
  ]);
  const menu = await menuAfter('When is it due?');
  expect([menu.text, labelsOf(menu).length, labelsOf(menu)[0]]).toEqual([
    expect.stringMatching(/type part/),
    10,
    'a-7',
  ]);
  expect(labelsOf(await menuAfter('mil'))).toEqual(['Mill sale', 'Mill repairs']);
  expect(await ana.ask('mill rep')).toBe('*Mill repairs*\n\nYou said: When is it due?');

  await menuAfter('/matter');
  expect((await menuAfter('falcon')).text).toMatch(/Which matter/);
  expect(await ana.ask('a-7')).toMatch(/^\*a-7\*\n\n.*only in the app/);
  expect(JSON.stringify(firm.number.sends)).not.toContain('Falcon');
});

test('a tap on a matter that has since been lost chooses nothing', async () => {
  const { firm, pick, menuAfter } = await onMatters([...TWO, matter('zinc', 'Zinc')]);
  const menu = await menuAfter('When is it due?');
  await firm.apply((file) => (file.matters[1] = { ...TWO[1], members: [] }));
  expect(await pick(menu, 'Mill sale')).toMatch(/Which matter/);
  expect(firm.model.calls).toEqual([]);
});

test('a waiting question does not pass to the next member who links the phone', async () => {
  const shared = TWO.map((each) => ({ ...each, members: ['ana@example.com', 'ben@example.com'] }));
  const { firm, ben, pick, menuAfter } = await onMatters(shared);
  const menu = await menuAfter('Privately');
  await menuAfter((await ben.post('/chat-accounts/code')).body.code);
  expect(await pick(menu, 'Mill sale')).toMatch(/^Now on/);
  expect(await firm.transcript()).toEqual([]);
});
