import { afterAll, expect, test } from 'vitest';
import { startHttpTool } from '../simulators/tools.ts';
import { CEILING, createFirm, parrot, SECRET, TEASER, VENUE } from '../support/firm.ts';
import { gate, useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();
const registry = await startHttpTool();
afterAll(() => registry.close());

async function parroting(options = {}) {
  const people = await createFirm(foyer, options);
  people.firm.model.script = parrot;
  return people;
}

test('WhatsApp gets a teaser whose link names the turn, and the panel has the real answer', async () => {
  const { firm, ana } = await parroting();
  const teaser = await firm.ask(ana.phone, CEILING);
  const answer = (await ana.panel()).at(-1);
  expect(teaser.text).toMatch(TEASER);
  expect(teaser.text).toContain(`${foyer.url}/w/${firm.slug}/turns/${answer.id}`);
  expect(answer).toMatchObject({
    text: expect.stringContaining(SECRET),
    restricted: true,
    sources: [{ title: 'Settlement ceiling' }],
  });

  await firm.idle();
  await firm.ask(ana.phone, 'Thanks', { context: { id: teaser.id } });
  expect(JSON.stringify(await firm.rows('select text, content from messages'))).not.toContain('only in the app');
});

test('a later question on WhatsApp is answered without the restricted exchange, which the panel still has', async () => {
  const { firm, ana } = await parroting();
  await ana.ask(CEILING);
  expect(await ana.ask(VENUE)).toContain('customs house');
  expect(await ana.ask('Repeat that')).toContain('customs house');
  expect(firm.lastRequest()).not.toMatch(/zebrafinch|settlement ceiling/i);

  expect(await ana.askInPanel('Repeat that')).toMatchObject({ restricted: true });
  expect(firm.lastRequest()).toContain(SECRET);
  expect(await ana.ask('Repeat that')).not.toMatch(/zebrafinch|only in the app/);
});

test.each([
  'Which venue is the settlement hearing at?',
  'Where is the settlement hearing?',
  'The office ceiling leaks, who repairs it?',
])('a weak match with the restricted document makes no teaser: %s', async (question) => {
  const { ana, ben } = await createFirm(foyer);
  expect(await ana.ask(question)).toBe(`You said: ${question}`);
  expect(await ben.askInPanel(question)).toMatchObject({ restricted: true });
});

test('in a restricted matter every answer is a teaser, with no choices', async () => {
  const { firm, ana } = await createFirm(foyer);
  await ana.patch('/matters/harbour', { restricted: true });
  const choices = [{ label: 'Settle' }, { label: 'Fight' }];
  firm.model.script = () => ({ text: 'Pick.', toolCalls: [{ name: 'show_choices', input: { choices } }] });
  expect((await firm.ask(ana.phone, 'Hello')).body).toMatchObject({
    type: 'text',
    text: { body: expect.stringMatching(TEASER) },
  });
  expect((await ana.panel()).at(-1).choices).toMatchObject(choices);
});

test('restricting a document later covers the turns that used it, and those that only saw them', async () => {
  const { firm, ana, restrict } = await parroting();
  const sent = await firm.ask(ana.phone, VENUE);
  await ana.ask('Say that again in other words, please');
  await ana.ask('Thank you very much indeed, that helps');
  await restrict('hearing');
  expect((await ana.panel()).map(({ restricted }) => restricted)).toEqual(Array(6).fill(true));

  await firm.ask(ana.phone, 'Where do visitors park?', { context: { id: sent.id } });
  expect(await ana.ask('Repeat that')).not.toMatch(TEASER);
  expect(firm.texts().slice(3).join()).not.toMatch(/customs|only in the app/);
});

test('a document restricted between the commit and the send is not sent', async () => {
  const { firm, ana, restrict } = await parroting();
  const [tried, refusal] = [gate(), gate()];
  firm.number.script = async () => {
    firm.number.script = undefined;
    tried.open();
    await refusal.passed;
    return { code: 130429 };
  };
  await firm.say(ana.phone, VENUE);
  await tried.passed;
  await restrict('hearing');
  refusal.open();
  await firm.idle();
  expect(firm.texts()).toEqual([expect.stringMatching(TEASER)]);
});

test('nor is a customer sent it in a reply that announces a handoff', async () => {
  const { firm, restrict } = await createFirm(foyer, { agent: { access: 'public', tools: ['hand_to_person'] } });
  const toolCalls = [{ name: 'hand_to_person', input: { reason: 'Parking' } }];
  firm.model.script = () => ({ text: 'Park behind the building. A colleague will write.', toolCalls });
  await firm.ask(newPhone(), 'Where do visitors park?');
  firm.number.script = async () => {
    firm.number.script = undefined;
    await restrict('parking');
    return { code: 130429 };
  };
  await firm.say(newPhone(), 'Where do visitors park?');
  await firm.idle();
  expect(await firm.column("select kind || ' ' || state from deliveries order by id")).toEqual([
    'notice accepted',
    'notice failed',
  ]);
});

test('outside tools are refused once a turn is restricted, and not before', async () => {
  const tools = {
    registry: { kind: 'http', url: registry.url, method: 'POST', description: 'Looks up.', readOnly: true },
  };
  const { firm, ana, restrict } = await createFirm(foyer, { tools, agent: { tools: ['registry'] } });
  const call = (name: string, input = {}) => ({ toolCalls: [{ name, input }] });
  async function callsAfter(ask: () => Promise<unknown>, ...steps) {
    registry.calls.length = 0;
    firm.model.script = () => steps.shift() ?? 'Done.';
    await ask();
    return registry.calls.length;
  }

  expect(await callsAfter(() => ana.ask('Hello'), call('registry'))).toBe(1);
  expect(await callsAfter(() => ana.ask(CEILING), call('registry'))).toBe(0);
  const search = call('search_knowledge', { query: 'settlement ceiling' });
  expect(await callsAfter(() => ana.ask('Look it up'), search, call('registry'))).toBe(0);
  expect(await callsAfter(() => ana.askInPanel('Hello'), call('registry'))).toBe(0);
  expect(await callsAfter(() => ana.ask('Hello'), call('registry'))).toBe(1);

  async function restrictMeanwhile() {
    const model = await firm.thinkingAbout(ana.phone, VENUE);
    await restrict('hearing');
    await firm.replyAfter(async () => model.open());
  }
  expect(await callsAfter(restrictMeanwhile, call('registry'))).toBe(0);
});

test.each([CEILING, VENUE])('an error that quotes "%s" reaches no alert and no log', async (question) => {
  const { firm, ana } = await createFirm(foyer);
  firm.model.script = () => ({ status: 401, message: `Cannot read "${SECRET}"` });
  expect(await ana.ask(question)).toMatch(/^Sorry/);
  const alerts = await firm.rows('select * from alerts');
  expect(alerts).not.toEqual([]);
  expect(JSON.stringify([alerts, foyer.logs])).not.toContain(SECRET);
});

test('on a public agent a restricted document is for members, and no matter is used', async () => {
  const { firm, ana, restrict } = await parroting({ agent: { access: 'public' } });
  await restrict('parking');
  expect((await firm.ask(newPhone(), 'Where do visitors park?')).text).not.toMatch(/behind|only in the app/);
  expect(await ana.ask(VENUE)).not.toContain('customs');
  expect(await ana.ask('Where do visitors park?')).toMatch(TEASER);
});
