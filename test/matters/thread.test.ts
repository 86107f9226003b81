import { expect, test } from 'vitest';
import { DAY } from '../../src/platform/clock.ts';
import { createFirm, VENUE } from '../support/firm.ts';
import { useFoyer } from '../support/foyer.ts';

const foyer = useFoyer();

test('turns from WhatsApp and from the app interleave in one thread, each answered where it was asked', async () => {
  const { firm, ana } = await createFirm(foyer);
  await ana.ask('One');
  await ana.askInPanel('Two');
  expect(firm.lastRequest()).toContain('You said: One');
  await ana.ask('Three');
  expect(firm.lastRequest()).toContain('You said: Two');

  expect(await ana.thread()).toEqual([
    'whatsapp: One',
    'whatsapp: You said: One',
    'panel: Two',
    'panel: You said: Two',
    'whatsapp: Three',
    'whatsapp: You said: Three',
  ]);
  expect(firm.texts()).toEqual(['You said: One', 'You said: Three']);
  const latest = (await ana.get('/panel/desk/messages?matter=harbour&limit=2')).body;
  expect(latest).toMatchObject({ hasEarlier: true, messages: [{ text: 'Three' }, { text: 'You said: Three' }] });
});

test('two channels that write at once make one conversation', async () => {
  const { firm, ana } = await createFirm(foyer);
  await Promise.all([firm.say(ana.phone, 'Taxi'), ana.post('/panel/desk/messages?matter=harbour', { text: 'Desk' })]);
  await firm.idle();
  expect(await firm.rows('select 1 from conversations')).toHaveLength(1);
  expect((await ana.thread()).sort()).toEqual([
    'panel: Desk',
    'panel: You said: Desk',
    'whatsapp: Taxi',
    'whatsapp: You said: Taxi',
  ]);
});

test("a second counsel can neither read nor append to the first's thread, and nor can the owner", async () => {
  const { firm, ana, ben, cai } = await createFirm(foyer);
  await ana.ask('Privately');
  const [, answer] = await ana.panel();
  const [{ conversationId, id: turnId }] = await firm.rows('select conversation_id, id from turns');

  expect(await ben.panel()).toEqual([]);
  await ben.askInPanel('Mine');
  expect(firm.lastRequest()).not.toContain('Privately');
  expect((await ben.post('/panel/desk/messages?matter=harbour', { text: 'In', conversationId })).status).toBe(400);
  for (const other of [ben, cai]) {
    expect((await other.get(`/turns/${answer.id}`)).status).toBe(404);
    expect((await other.get(`/conversations/${conversationId}`)).status).toBe(404);
    expect((await other.get('/conversations?search=Privately')).body.items).toEqual([]);
  }
  expect((await cai.get(`/agents/desk/turns/${turnId}`)).status).toBe(404);
  expect((await cai.get('/panel/desk/messages?matter=harbour')).status).toBe(404);
  expect((await cai.post('/panel/desk/messages?matter=harbour', { text: 'Hello' })).status).toBe(404);

  expect(await ana.panel()).toHaveLength(2);
  expect((await ana.get(`/turns/${answer.id}`)).body).toEqual({ agent: 'desk', matter: 'harbour', later: 0 });
});

test('the live stream tells a member of their own conversation, and nobody else', async () => {
  const { firm, ana, cai } = await createFirm(foyer);
  const [own, others] = await Promise.all(
    [ana, cai].map(async (member) => {
      const events = (await member.open('GET', '/changes')).body!.pipeThrough(new TextDecoderStream()).getReader();
      await events.read();
      return events;
    }),
  );
  await ana.ask('Hello');
  await firm.idle();
  await cai.post('/knowledge/documents', { title: 'Last', text: 'This change ends the test.' });

  async function heard(events, text = '') {
    while (!text.includes('knowledge')) text += (await events.read()).value;
    await events.cancel();
    return text;
  }
  expect(await heard(own)).toContain((await firm.column('select id from conversations'))[0]);
  expect(await heard(others)).not.toContain('conversation');
});

test('the panel opens on the agent that WhatsApp reaches, and lists another once it has history', async () => {
  const clerk = { model: 'main', access: 'members', gatherMs: 0 };
  const { firm, ana } = await createFirm(foyer, { agents: { clerk, zed: clerk, shop: {} } });
  const listed = async () => (await ana.get('/panel?matter=harbour')).body.agents.map(({ key }) => key);
  const reached = async () => {
    await ana.ask('Hello');
    return (await firm.column('select key from agents a join turns t on t.agent_id = a.id order by t.at desc'))[0];
  };

  expect(await listed()).toEqual([await reached()]);
  await firm.apply((file) => (file.channels.sales.agent = 'zed'));
  expect(await listed()).toEqual([await reached(), 'desk']);
  expect((await ana.get('/panel/shop/messages?matter=harbour')).status).toBe(404);
  expect((await ana.get('/panel/shop/messages')).status).toBe(200);
});

test('an answer names the documents that its own turn was given, and its choices can be taken', async () => {
  const { firm, ana } = await createFirm(foyer);
  expect((await ana.askInPanel(VENUE)).sources).toEqual([{ id: expect.any(String), title: 'Hearing venue' }]);
  await ana.askInPanel('Where do visitors park behind the building?');
  expect((await ana.panel()).at(-1).sources.map(({ title }) => title)).toContain('Parking');

  const offer = { name: 'show_choices', input: { choices: [{ label: 'Today' }, { label: 'Monday' }] } };
  firm.model.script = ({ lastText }) => (lastText === 'When?' ? { text: 'Pick.', toolCalls: [offer] } : undefined);
  const [, monday] = (await ana.askInPanel('When?')).choices;
  await ana.askInPanel(monday.label, 'harbour', monday.id);
  expect(firm.lastRequest()).toContain('tapped the choice');
});

test('a file sent on WhatsApp is in the panel of its sender alone', async () => {
  const { firm, ana, ben } = await createFirm(foyer);
  await ben.ask('Hello');
  const document = {
    id: firm.number.addMedia(Buffer.from('Notes'), 'text/plain'),
    mime_type: 'text/plain',
    filename: 'a.txt',
  };
  await firm.replyAfter(() => firm.send(ana.phone, { type: 'document', document }));
  const path = `/panel/desk/files/${(await ana.panel())[0].attachments[0].fileId}?matter=harbour`;
  expect([(await ana.get(path)).body, (await ben.get(path)).status]).toEqual(['Notes', 404]);
});

test('the daily cap counts each channel apart, says so, and lifts the next day', async () => {
  const { firm, ana } = await createFirm(foyer, { agent: { dailyCap: 1 } });
  await ana.ask('One');
  expect(await ana.ask('Two')).toMatch(/today's limit/);
  await ana.askInPanel('Three');
  expect((await ana.post('/panel/desk/messages', { text: 'Four' })).status).toBe(429);
  expect(await firm.transcript()).toEqual([
    'person: One',
    'agent: You said: One',
    'person: Three',
    'agent: You said: Three',
  ]);
  await foyer.pass(DAY);
  expect(await ana.ask('Five')).toBe('You said: Five');
});
