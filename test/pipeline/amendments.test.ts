import { describe, expect, test } from 'vitest';
import { addMember } from '../support/api.ts';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();

const edit = (original_message_id, body) => ({
  type: 'edit',
  edit: { original_message_id, message: { type: 'text', text: { body } } },
});
const withdrawal = (original_message_id) => ({ type: 'revoke', revoke: { original_message_id } });

test('an edit or a withdrawal changes the transcript and gets no reply', async () => {
  const [desk, phone] = [await foyer.workspace(), newPhone()];
  desk.model.script = () => 'Noted.';
  await desk.ask(phone, 'Two bedroms', { id: 'wamid.a' });
  await desk.ask(phone, 'My card is 4111', { id: 'wamid.b' });
  await desk.send(phone, edit('wamid.a', 'Three bedrooms'));
  await desk.send(phone, withdrawal('wamid.b'));
  expect(await desk.transcript()).toEqual(['person: Three bedrooms', 'agent: Noted.', 'person: ', 'agent: Noted.']);
});

describe.each(['customer', 'member'])("a %s's message that is overtaken", (who) => {
  async function open() {
    const phones = Array.from({ length: 8 }, newPhone);
    const members = who === 'member' ? phones.map((phone) => ({ email: `${phone}@example.com`, phone })) : [];
    return { desk: await foyer.workspace({ members }), phone: phones[0], phones };
  }

  test('by its edit is answered as edited, and only once', async () => {
    const { desk, phone } = await open();
    await desk.send(phone, edit('wamid.late', 'Three bedrooms'));
    await desk.ask(phone, 'Two bedroms', { id: 'wamid.late' });
    await desk.say(phone, 'Two bedroms', { id: 'wamid.late' }).then(desk.idle);
    expect(await desk.transcript()).toEqual(['person: Three bedrooms', 'agent: You said: Three bedrooms']);
  });

  test.each([['withdrawal'], ['edit', 'withdrawal'], ['withdrawal', 'edit']].map((order) => [order]))(
    'by %j is not taken in',
    async (order) => {
      const { desk, phone } = await open();
      const amendments = { edit: edit('wamid.late', 'It is 4112'), withdrawal: withdrawal('wamid.late') };
      for (const name of order) await desk.send(phone, amendments[name]);
      await desk.say(phone, 'My card is 4111', { id: 'wamid.late' });
      await desk.ask(phone, 'Hello');
      expect(await desk.transcript()).toEqual(['person: Hello', 'agent: You said: Hello']);
    },
  );

  test('or not, when the two come together, ends up edited', async () => {
    const { desk, phones } = await open();
    await Promise.all(
      phones.flatMap((phone) => [desk.say(phone, 'Old', { id: phone }), desk.send(phone, edit(phone, 'New'))]),
    );
    expect(await desk.column("select text from messages where author = 'person'")).toEqual(phones.map(() => 'New'));
  });
});

test.each([0, 1, 2])('of two edits that have crossed the later stands, with their message in place %i', async (at) => {
  const [desk, phone] = [await foyer.workspace(), newPhone()];
  const timestamp = Math.floor(foyer.clock.now() / 1000);
  const arrivals = [
    () => desk.send(phone, edit('wamid.a', 'At 7'), { timestamp }),
    () => desk.send(phone, edit('wamid.a', 'At 6'), { timestamp: timestamp - 1 }),
  ];
  for (const arrive of arrivals.toSpliced(at, 0, () => desk.say(phone, 'At 5', { id: 'wamid.a' }))) await arrive();
  expect((await desk.transcript())[0]).toBe('person: At 7');
});

test('what staff edit or withdraw in the Business app follows too, in either order', async () => {
  const [desk, phone] = [await foyer.workspace(), newPhone()];
  const echo = (text, more) => desk.post(desk.number.webhook.echo(phone, text, more));
  await echo('', edit('wamid.a', 'Come at 6'));
  for (const id of ['wamid.a', 'wamid.b', 'wamid.c']) await echo('A slip', { id });
  await echo('', edit('wamid.b', 'Bring a passport'));
  await echo('', withdrawal('wamid.c'));
  expect(await desk.transcript()).toEqual(['staff: Come at 6', 'staff: Bring a passport', 'staff: ']);
});

test('an edit whose message never came is erased with its person', async () => {
  const [desk, phone] = [await foyer.workspace(), newPhone()];
  await desk.ask(phone, 'Hello');
  await desk.send(phone, edit('wamid.lost', 'My card is 4111'));
  const holding = () => desk.rows("select from receipts where held::text like '%card is%'");
  expect(await holding()).toHaveLength(1);
  const [personId] = await desk.column('select id from people');
  await (await addMember(foyer, desk)).delete(`/people/${personId}`);
  expect(await holding()).toEqual([]);
});
