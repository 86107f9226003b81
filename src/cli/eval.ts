import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Comparison, MAX_REPEAT, RunResult, type Scenario } from '../contract/evals.ts';
import { compareRuns } from '../evals/compare.ts';
import { REPORTS } from '../evals/reports/index.ts';
import { CHANGES, gateOf, headlineOf, outcomeOf } from '../evals/reports/wording.ts';
import { runSuite, type SuiteOptions } from '../evals/run.ts';
import { readSuite } from '../evals/suite.ts';
import { Refusal } from '../platform/errors.ts';
import { readText } from '../platform/files.ts';
import { shorten } from '../platform/text.ts';
import type { Settings } from './settings.ts';
import { withThrowaway } from './throwaway.ts';
import { chooseAgent, readWorkspaceFile } from './workspace-file.ts';

export interface EvalOptions {
  workspace: string;
  out: string;
  agent?: string;
  model?: string;
  judge?: string;
  repeat: string;
  only?: string[];
  compare?: string;
}

const LONGEST_LINE = 200;

/** Whether every scenario passed. All that can be refused is refused before a model is paid. */
export async function evaluate(settings: Settings, suitePath: string, options: EvalOptions): Promise<boolean> {
  const { out, model, judge } = options;
  const repeat = Number(options.repeat);
  if (!Number.isInteger(repeat) || repeat < 1 || repeat > MAX_REPEAT) {
    throw new Refusal(`Give --repeat a whole number from 1 to ${MAX_REPEAT}.`);
  }
  const suite = await readSuite(suitePath);
  const scenarios = chosen(suite.scenarios, options.only);
  const file = await readWorkspaceFile(options.workspace);
  const agent = chooseAgent(file, options.agent ?? suite.agent);
  const previous = await previousRun(options);
  await mkdir(out, { recursive: true }).catch((error: Error) => {
    throw new Refusal(`Could not make the folder ${out}: ${error.message}.`);
  });

  const wanted = { agent, scenarios, model, judge: judge ?? file.judge, repeat, onProgress: showProgress };
  const run = await withThrowaway(settings, file, ({ platform, pipeline, workspaceId }) =>
    runSuite(platform, pipeline, { ...wanted, workspaceId, version: 'published' }),
  );

  const comparison = previous && compareRuns(previous, run);
  for (const [ending, { write }] of Object.entries(REPORTS)) {
    await writeFile(join(out, `report.${ending}`), write(run, comparison));
  }
  console.log(`\n${headlineOf(run)}, on ${run.model.name}. ${gateOf(run)}`);
  if (comparison) showChanges(comparison);
  console.log(`Read the transcripts in ${join(out, 'report.html')}`);
  return run.counts.passed === scenarios.length;
}

function chosen(scenarios: Scenario[], keys: string[] | undefined): Scenario[] {
  const unknown = keys?.find((key) => !scenarios.some((scenario) => scenario.key === key));
  if (unknown) throw new Refusal(`The suite has no scenario "${unknown}".`);
  return scenarios.filter(({ key }) => keys?.includes(key) ?? true);
}

async function previousRun({ compare, out }: EvalOptions): Promise<RunResult | undefined> {
  const path = compare ?? join(out, 'report.json');
  if (!compare && !existsSync(path)) return undefined;
  const text = await readText(path);
  try {
    return RunResult.parse(JSON.parse(text));
  } catch {
    const mend = compare ? "Give --compare a run's report.json." : 'Move it away, or choose another --out.';
    throw new Refusal(`${path} is not a report of foyer eval. ${mend}`);
  }
}

const showProgress: SuiteOptions['onProgress'] = ({ done, total, result }) => {
  const guard = result.guardStops > 0 ? ' (the guard stepped in)' : '';
  const count = `${done}/${total}`.padStart(String(total).length * 2 + 1);
  console.log(`${count}  ${outcomeOf(result).padEnd(10)}  ${result.key}${guard}`);
  // A reason may quote a model, whose text must not steer the terminal.
  for (const reason of result.reasons) {
    console.log(`         ${shorten(reason.replace(/\p{Cc}+/gu, ' '), LONGEST_LINE)}`);
  }
};

function showChanges({ differences }: Comparison): void {
  for (const change of ['newly-failing', 'newly-passing'] as const) {
    const keys = differences.filter((difference) => difference.change === change).map(({ key }) => key);
    if (keys.length > 0) console.log(`${CHANGES[change]}: ${keys.join(', ')}`);
  }
}
