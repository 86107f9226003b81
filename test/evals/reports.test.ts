import { load } from 'cheerio';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { beforeAll, expect, test } from 'vitest';
import { RunResult } from '../../src/contract/evals.ts';
import { compareRuns } from '../../src/evals/compare.ts';
import { REPORTS } from '../../src/evals/reports/index.ts';
import { useFoyer } from '../support/foyer.ts';
import { calling, evaluate } from './support.ts';

const foyer = useFoyer();
const ODD = '"><img src=x> ]]> | [a](b) \u001b\n```\n<img src=y>';

let before: RunResult;
let after: RunResult;
beforeAll(async () => {
  const desk = await foyer.workspace({ name: '<img src=z>', agent: { tools: ['crm_lead'] } });
  const scenario = (key: string) => ({ key, steps: [{ say: key }], expect: { lacks: ['bad'] } });
  const run = (replies: Record<string, any>, ...more: object[]) => {
    desk.model.script = ({ lastText }) => replies[lastText];
    return evaluate(foyer, desk, [...Object.keys(replies).map(scenario), ...more]);
  };
  const odd = { key: 'odd', title: ODD, steps: [{ say: ODD }], expect: { contains: [`${ODD}!`] } };
  before = await run({ same: 'Fine', reworded: 'Fine', mended: 'Bad', broken: 'Fine', gone: 'Fine' });
  const reworded = calling('crm_lead', { temperature: 'hot', note: ODD }, '\\<img src=x> حسناً');
  after = await run({ same: 'Fine', reworded, mended: 'Fine', broken: 'Bad' }, odd, { key: 'unrun', matter: 'none' });
});

test('a comparison puts the newly failing first, with the replies side by side', () => {
  const { differences, unchanged } = compareRuns(before, after);
  expect(differences.map(({ key, change }) => `${key} ${change}`)).toEqual([
    'broken newly-failing',
    'mended newly-passing',
    'reworded changed',
    'odd added',
    'unrun added',
    'gone removed',
  ]);
  expect([differences[0]!.replies, unchanged]).toEqual([[{ said: 'broken', before: 'Fine', after: 'Bad' }], 1]);
});

test("in HTML, people's and models' text stays text, and nothing is loaded", () => {
  const $ = load(REPORTS.html.write(after, compareRuns(before, after)));
  expect($('img, script, link, [src], a:not([href^="#"])')).toHaveLength(0);
  expect($('#odd .person').text()).toContain('"><img src=x> ]]>');
  expect($('#reworded .agent').text()).toBe('<img src=x> حسناً');
  expect($('#reworded .tool').text()).toMatch(/^crm_lead[\s\S]*temperature: hot/);
  expect($('h1, .verdict').text()).toMatch(/3 of 6 passed.*does not open the gate.*no judge/);
});

test('in Markdown too', () => {
  const report = REPORTS.md.write(after, compareRuns(before, after));
  expect(JSON.stringify(fromMarkdown(report))).not.toMatch(/"type":"(html|link|image)"/);
  expect(report).toMatch(
    /### Newly failing: broken[\s\S]*\| broken \| Fine \| Bad \|[\s\S]*Agent: {2}<img src=x> حسناً/,
  );
});

test('JUnit counts what was not run as an error, and holds no character that XML forbids', () => {
  const report = REPORTS.xml.write(after);
  const $ = load(report, { xml: true });
  expect($('testsuite').attr()).toMatchObject({ tests: '6', failures: '2', errors: '1' });
  expect([$('failure').length, $('[name=unrun] error').length, $('img').length]).toEqual([2, 1, 0]);
  expect(report).not.toContain('\u001b');
});

test('JSON reads back as the run', () => {
  expect(RunResult.parse(JSON.parse(REPORTS.json.write(after, compareRuns(before, after))))).toEqual(after);
});
