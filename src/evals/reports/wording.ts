import { type Difference, type RunSummary, type ScenarioResult, STATUS_LABELS } from '../../contract/evals.ts';
import { checksOf, totalOf } from '../score.ts';

export const CHANGES: Record<Difference['change'], string> = {
  'newly-failing': 'Newly failing',
  'newly-passing': 'Newly passing',
  changed: 'Changed',
  added: 'Added',
  removed: 'Not in this run',
};

export const COLUMNS = ['Scenario', 'Result', 'Checks', 'Tone', 'Helpfulness', 'Guard', 'Time', 'Cost'];

const dollars = (cost: number): string => `$${cost.toFixed(cost > 0 && cost < 1 ? 4 : 2)}`;
const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
const versionOf = ({ version }: RunSummary): string => (version === null ? 'draft' : `version ${version}`);
const dateOf = ({ startedAt }: RunSummary): string => `${startedAt.slice(0, 16).replace('T', ' ')} UTC`;

export const headlineOf = ({ counts }: RunSummary): string => `${counts.passed} of ${totalOf(counts)} passed`;

export const gateOf = ({ verdict }: RunSummary): string =>
  `${verdict.opensGate ? 'This result is good enough for the gate to going live.' : 'This result does not open the gate to going live.'} ${verdict.reason}`;

/** Tells one run from another. */
export const nameOf = (run: RunSummary): string =>
  `${dateOf(run)} (${versionOf(run)}, ${run.model.name}, ${headlineOf(run)})`;

export function factsOf(run: RunSummary): [label: string, value: string][] {
  const { agent, model, judge, repeat, flaky, guardStops } = run;
  return [
    ['Agent', `${agent}, ${versionOf(run)}`],
    ['Model', run.builtIn ? model.name : `${model.name} (${model.connection})`],
    ['Judge', judge ? `${judge.name} (${judge.connection})` : 'None'],
    ['Run', dateOf(run)],
    ['Guard stepped in', guardStops === 0 ? 'Never' : `On ${guardStops} ${guardStops === 1 ? 'reply' : 'replies'}`],
    ['Attempts', repeat === 1 ? 'One each' : `${repeat} each, ${flaky} flaky`],
    ['Time', seconds(run.ms)],
    ['Cost', dollars(run.cost)],
  ];
}

export function outcomeOf({ status, flaky, attempts }: ScenarioResult): string {
  const passed = attempts.filter((attempt) => attempt.status === 'passed').length;
  return flaky ? `Flaky: ${passed} of ${attempts.length}` : STATUS_LABELS[status];
}

/** A row of the score table, from its third column on. The scores are the worst attempt's. */
export function scoresOf({ attempts, guardStops }: ScenarioResult): string[] {
  const [worst] = attempts;
  if (!worst) return COLUMNS.slice(2).map(() => '–');
  const checks = checksOf(worst);
  const scores = [worst.judgement?.tone, worst.judgement?.helpfulness].map((each) => (each ? `${each.score}/5` : '–'));
  return [
    `${checks.filter(({ passed }) => passed).length}/${checks.length}`,
    ...scores,
    String(guardStops || '–'),
    seconds(worst.ms),
    dollars(attempts.reduce((sum, { cost }) => sum + cost, 0)),
  ];
}

export function shiftOf({ before, after, guardStops }: Difference): string {
  const statuses = [...new Set([before, after])].flatMap((status) => (status ? STATUS_LABELS[status] : []));
  const guard = before && after && guardStops.before !== guardStops.after;
  return `${statuses.join(' → ')}${guard ? `; guard ${guardStops.before} → ${guardStops.after}` : ''}`;
}
