import type { RunResult, ScenarioResult } from '../../contract/evals.ts';
import { transcriptOf } from './markdown.ts';
import { type Markup, markup } from './markup.ts';
import { factsOf, outcomeOf } from './wording.ts';

/** What was not run or not judged is an error: a build server would show a skipped test as green. */
export function junitReport(run: RunResult): string {
  const { agent, counts, scenarios, startedAt, ms } = run;
  const errors = counts['not-judged'] + counts['not-run'];
  const totals = markup`tests="${scenarios.length}" failures="${counts.failed}" errors="${errors}" time="${ms / 1000}"`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="foyer eval" ${totals}>
<testsuite name="${agent}" ${totals} timestamp="${startedAt.slice(0, 19)}">
<properties>${factsOf(run).map(([name, value]) => markup`<property name="${name}" value="${value}"/>`)}</properties>
${scenarios.map((result) => testCase(agent, result))}</testsuite>
</testsuites>
`.source;
}

function testCase(agent: string, result: ScenarioResult): Markup {
  const { key, status, reasons, attempts } = result;
  const element = status === 'failed' ? 'failure' : 'error';
  const fault = markup`<${element} type="${outcomeOf(result)}" message="${reasons[0]}">${reasons.join('\n')}</${element}>`;
  const [worst] = attempts;
  const transcript = worst && markup`<system-out>${transcriptOf(worst)}</system-out>`;
  return markup`<testcase classname="${agent}" name="${key}" time="${(worst?.ms ?? 0) / 1000}">${status !== 'passed' && fault}${transcript}</testcase>\n`;
}
