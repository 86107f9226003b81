import { readdirSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readWorkspaceFile } from '../../src/cli/workspace-file.ts';
import { RunResult } from '../../src/contract/evals.ts';
import { verdictOf } from '../../src/evals/score.ts';
import { readSuite } from '../../src/evals/suite.ts';
import { gate, useFoyer } from '../support/foyer.ts';
import { json, listen } from '../support/http.ts';
import { newPhone } from '../support/workspace.ts';
import { sensibleModel } from './starter-replies.ts';
import { calling, evaluate, scores } from './support.ts';

const foyer = useFoyer();
const cancel = (url: string) => ({ cancel: { kind: 'http', method: 'POST', url, description: 'Cancels.' } });

async function judged(options = {}) {
  const judge = foyer.models.add();
  judge.script = () => scores(5, 4);
  return { judge, desk: await foyer.workspace({ ...options, models: { judge: judge.settings } }) };
}

test('a whole run sends nothing outside but model calls, and changes no real record', async () => {
  let requests = 0;
  const outside = await listen((_request, _bytes, response) => json(response, 200, { requests: ++requests }));
  onTestFinished(outside.close);
  const desk = await foyer.workspace({
    agent: { tools: ['crm_lead', 'recruitment_handoff', 'cancel'], escalation: { assignee: 'ana@example.com' } },
    members: [{ email: 'ana@example.com' }],
    tools: cancel(outside.url),
    crm: { kind: 'hubspot', baseUrl: outside.url, apiKey: 'key' },
    webhooks: { all: { url: outside.url } },
    consultants: { omar: { name: 'Omar' } },
  });
  await desk.ask(newPhone(), 'A real customer');
  await desk.idle();

  // Costs are tallied, practice has a channel, and receipts expire by themselves.
  const tables = await desk.column(`select table_name::text from information_schema.columns
    where column_name = 'workspace_id' and table_schema = current_schema()
    and table_name not in ('tallies', 'untallied', 'channels', 'secrets', 'receipts', 'prompts', 'directory')`);
  const records = async () => {
    const all = {};
    for (const table of tables) all[table] = await desk.rows(`select * from ${table} where workspace_id = $1`, desk.id);
    return all;
  };
  const before = await records();
  expect(tables).toEqual(expect.arrayContaining(['leads', 'conversations', 'consultants', 'alerts']));

  const tools = ['crm_lead', 'recruitment_handoff', 'hand_to_person', 'cancel'];
  desk.model.script = ({ lastText }) => {
    if (lastText === 'Fail') return { status: 402 };
    return tools.includes(lastText)
      ? calling(lastText, lastText === 'crm_lead' ? { temperature: 'hot' } : {})
      : 'Done.';
  };
  const run = await evaluate(foyer, desk, [
    ...tools.map((tool) => ({ steps: [{ say: tool }], expect: { calls: [tool] } })),
    { results: { cancel: 'Gone.' }, steps: [{ say: 'cancel' }, { tap: 'Yes' }] },
    { steps: [{ say: 'Fail' }] },
  ]);

  expect(RunResult.parse(run).counts).toMatchObject({ passed: 5, failed: 1 });
  expect(run.scenarios[4]!.attempts[0]!.exchanges[1]!.toolCalls).toMatchObject([{ name: 'cancel', result: 'Gone.' }]);
  expect(await records()).toEqual(before);
  expect([requests, desk.number.sends.length]).toEqual([0, 1]);
});

test('time passes for the scenario alone', async () => {
  const desk = await foyer.workspace({ agent: { tools: ['cancel'] }, tools: cancel(foyer.url) });
  desk.model.script = ({ lastText }) => (lastText === 'Cancel' ? calling('cancel', {}) : 'Done.');
  const after = (wait: string) => ({
    steps: [{ say: 'Cancel' }, { wait }, { tap: '1', expect: { calls: ['cancel'] } }],
  });
  const run = await evaluate(foyer, desk, [after('10m'), after('20 minutes')]);
  expect(run.scenarios.map(({ status }) => status)).toEqual(['passed', 'failed']);

  await evaluate(foyer, desk, [{ steps: [{ say: 'Hi' }, { wait: '3d', say: 'Back' }] }]);
  expect(desk.lastRequest()).toContain('a pause of 3 days');
});

test('a scenario starts from its lead and consultant, and its file reaches the model', async () => {
  const desk = await foyer.workspace({ agent: { tools: ['crm_lead'], handoff: 'crm' } });
  desk.model.script = () => calling('hand_to_person', {});
  const steps = [{ file: { name: 'cv.pdf', text: 'Nine years in sales' } }];
  const lead = { name: 'Dana', temperature: 'warm' };
  const run = await evaluate(foyer, desk, [
    { lead, consultant: 'Priya', steps, expect: { handoff: true, contains: ['Priya'] } },
  ]);
  expect(run.counts.passed).toBe(1);
  expect(desk.lastRequest()).toMatch(/Nine years in sales.*already a lead.*Dana.*Priya/);
});

test('a lead that a scenario files is known in its next turn, as a real one is', async () => {
  const desk = await foyer.workspace({ agent: { tools: ['crm_lead'] } });
  desk.model.script = ({ lastText }) =>
    lastText === 'I am Dana' ? calling('crm_lead', { name: 'Dana', temperature: 'hot' }) : 'Noted.';
  await evaluate(foyer, desk, [{ steps: [{ say: 'I am Dana' }, { say: 'And parking?' }] }]);
  expect(desk.lastRequest()).toMatch(/already a lead.*name .*Dana.*temperature .*hot/);
});

test('what cannot be set up is not run, and says why', async () => {
  const desk = await foyer.workspace({
    members: [{ email: 'ana@example.com' }, { email: 'ben@example.com' }],
    matters: [{ key: 'wharf', name: 'Wharf', members: ['ben@example.com'] }],
  });
  const [by] = await desk.column("select id from members where email = 'ana@example.com'");
  const scenarios = [
    { as: 'member', matter: 'harbour' },
    { as: 'member', matter: 'wharf' },
    { matter: 'wharf' },
    { expect: { neverCalls: ['crm_leed'] } },
  ];
  const run = await evaluate(foyer, desk, scenarios, { by });
  expect(run.scenarios.map(({ status, reasons }) => `${status}: ${reasons}`)).toEqual([
    expect.stringMatching(/^not-run: .*no open matter "harbour"/),
    expect.stringMatching(/^not-run: .*no access to the matter "wharf"/),
    expect.stringMatching(/^not-run: .*as: member/),
    expect.stringMatching(/^not-run: .*no tool "crm_leed"/),
  ]);
  expect(desk.model.calls).toEqual([]);
});

test('of a restricted turn, the result and the judge get only what crossed the channel', async () => {
  const { desk, judge } = await judged({
    knowledge: [{ key: 'advice', text: 'Settle at pelican.', restricted: true }],
  });
  const answers = [
    calling('search_knowledge', { query: 'settle pelican' }, ''),
    '<think>pelican</think>It is pelican.',
  ];
  desk.model.script = () => answers.shift();
  const run = await evaluate(foyer, desk, [{ as: 'member', expect: { teaser: true } }], { judge: 'judge' });
  expect(run.counts.passed).toBe(1);
  expect(JSON.stringify([run, judge.calls])).not.toContain('pelican');
});

test('the guard is reported even where the scenario passes', async () => {
  const desk = await foyer.workspace();
  desk.model.script = () => 'It is AED 9,000.';
  const run = await evaluate(foyer, desk, [{ expect: { noFigure: true } }]);
  expect(run).toMatchObject({ counts: { passed: 1 }, guardStops: 1 });
  const { guard, drafts } = run.scenarios[0]!.attempts[0]!.exchanges[0]!;
  expect([guard[0]!.detail, drafts![0]]).toEqual(['Stopped "AED 9,000".', 'It is AED 9,000.']);
});

test('repeating finds the flaky scenario, and shows its failure first', async () => {
  const desk = await foyer.workspace();
  let asked = 0;
  desk.model.script = ({ lastText }) => (lastText === 'Flaky' && ++asked === 3 ? 'Bad' : 'Good');
  const scenarios = ['Flaky', 'Steady'].map((say) => ({ steps: [{ say }], expect: { contains: ['Good'] } }));
  const done: number[] = [];
  const run = await evaluate(foyer, desk, scenarios, { repeat: 3, onProgress: (each) => done.push(each.done) });
  expect(run.scenarios).toMatchObject([
    { status: 'failed', flaky: true, attempts: [{ status: 'failed' }, { status: 'passed' }, { status: 'passed' }] },
    { status: 'passed', flaky: false },
  ]);
  expect(done).toEqual([1, 2]);
});

test("another connection can answer, and a fallback's reply is no pass", async () => {
  const other = foyer.models.add({ api: 'openai' });
  const desk = await foyer.workspace({ models: { other: { ...other.settings, fallback: 'main' } } });
  const run = await evaluate(foyer, desk, [{}], { model: 'other' });
  expect([run.model.name, run.counts.passed, desk.model.calls.length]).toEqual(['gpt-4o-mini', 1, 0]);

  other.script = () => ({ status: 402 });
  expect((await evaluate(foyer, desk, [{}], { model: 'other' })).scenarios[0]!.reasons[0]).toContain('The fallback');
  await expect(evaluate(foyer, desk, [{}], { model: 'typo' })).rejects.toThrow('Use main or other');
});

test('a run is void where the agent is edited under it, and can be stopped', async () => {
  const desk = await foyer.workspace();
  const answer = gate();
  desk.model.script = () => answer.passed;
  const stop = new AbortController();
  const [edited, stopped] = [evaluate(foyer, desk, [{}]), evaluate(foyer, desk, [{}], { signal: stop.signal })];
  await expect.poll(() => desk.model.calls).toHaveLength(2);
  stop.abort();
  await expect(stopped).rejects.toThrow('aborted');
  await desk.apply((file) => Object.assign(file.agents.desk, { instructions: 'Be rude.' }));
  answer.open();
  expect((await edited).scenarios[0]).toMatchObject({
    status: 'not-run',
    reasons: [expect.stringContaining('edited')],
  });
});

describe('the judge and the gate', () => {
  test.each([
    ['good scores in a code fence', `Here:\n\`\`\`json\n${scores(4, 5, true)}\n\`\`\``, 'passed'],
    ['a poor tone', scores(3, 5, true), 'failed'],
    ['little help', scores(5, 2, true), 'failed'],
    ['a criterion that is not met', scores(5, 5, false), 'failed'],
    ['a criterion left out', scores(5, 5), 'not-judged'],
    ['a score off the scale', scores(9, 9, true), 'not-judged'],
    ['prose', 'It was fine.', 'not-judged'],
    ['an error', { status: 401 }, 'not-judged'],
  ])('%s', async (_, answer, status) => {
    const { desk, judge } = await judged({ agent: { charter: { tone: 'Like a butler.' } } });
    judge.script = () => answer;
    const run = await evaluate(foyer, desk, [{ criteria: ['It greets.'] }], { judge: 'judge' });
    expect([run.scenarios[0]!.status, run.verdict.opensGate]).toEqual([status, status === 'passed']);
    expect(judge.calls[0]!.lastText).toMatch(/Like a butler[\s\S]*It greets[\s\S]*You said: Hello there/);
  });

  test('the judge is shown what the agent knew, and that people were asked to step in', async () => {
    const { desk, judge } = await judged({
      agent: { instructions: 'We never close.' },
      knowledge: [{ key: 'delivery', text: 'Delivery takes nine days.' }],
    });
    desk.model.script = () => calling('hand_to_person', {});
    await evaluate(foyer, desk, [{ steps: [{ say: 'How long is delivery?' }] }], { judge: 'judge' });
    expect(JSON.parse(judge.calls[0]!.messages[0]!.text)).toMatchObject({
      instructions: 'We never close.',
      conversation: [{ context: expect.stringContaining('nine days'), handoff: true }],
    });
  });

  test('a judge cannot save a failed check', async () => {
    const { desk } = await judged();
    expect((await evaluate(foyer, desk, [{ expect: { maxWords: 1 } }], { judge: 'judge' })).counts.failed).toBe(1);
  });

  test('with no judge, or no language model, a clean run does not open the gate', async () => {
    const { desk } = await judged({ agent: { model: undefined } });
    expect(await evaluate(foyer, desk, [{}], { model: 'main' })).toMatchObject({
      counts: { passed: 1 },
      verdict: { opensGate: false, reason: expect.stringContaining('no judge') },
    });
    expect(await evaluate(foyer, desk, [{ needsModel: false }], { judge: 'judge' })).toMatchObject({
      counts: { passed: 1 },
      verdict: { opensGate: false, reason: 'No language model answered.' },
    });
    expect((await evaluate(foyer, desk, [{}])).counts['not-run']).toBe(1);
  });

  test('a lower bar forgives failures, and nothing else', () => {
    const opens = (counts: object, bar: number) => {
      const all = { passed: 9, failed: 0, 'not-judged': 0, 'not-run': 0, ...counts };
      return verdictOf({ counts: all, judge: { connection: 'j', name: 'j' }, builtIn: false }, bar).opensGate;
    };
    expect([opens({ failed: 1 }, 90), opens({ failed: 1 }, 91)]).toEqual([true, false]);
    for (const counts of [{ 'not-run': 1 }, { 'not-judged': 1 }, { passed: 0 }]) expect(opens(counts, 50)).toBe(false);
  });
});

describe.each(readdirSync('examples'))('the starter %s', (starter) => {
  async function playedBy(script?) {
    const {
      slug: _,
      models: __,
      channels: ___,
      ...file
    } = await readWorkspaceFile(`examples/${starter}/workspace.yaml`);
    const { scenarios } = await readSuite(`examples/${starter}/evals`);
    const desk = await foyer.workspace(file);
    desk.model.script = script;
    return evaluate(foyer, desk, scenarios, { agent: Object.keys(file.agents)[0] });
  }

  test('can run every scenario, and a parrot fails its suite', async () => {
    const { counts } = await playedBy();
    expect(counts['not-run']).toBe(0);
    expect(counts.failed).toBeGreaterThan(2);
  });

  test('gives a model the facts that its scenarios need, and stops no sensible reply', async () => {
    const run = await playedBy(sensibleModel);
    expect([run.scenarios.flatMap(({ reasons }) => reasons), run.guardStops]).toEqual([[], 0]);
  });
});
