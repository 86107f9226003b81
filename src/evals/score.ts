import {
  type Attempt,
  type CheckResult,
  type RunSummary,
  type Scenario,
  type ScenarioResult,
  Status,
  type Verdict,
} from '../contract/evals.ts';
import { objectionsOf } from './judge.ts';

const WORST_FIRST: Status[] = ['failed', 'not-judged', 'passed'];

export const checksOf = ({ exchanges, checks }: Pick<Attempt, 'exchanges' | 'checks'>): CheckResult[] => [
  ...exchanges.flatMap((exchange) => exchange.checks),
  ...checks,
];

export function statusOf(attempt: Omit<Attempt, 'status'>): Status {
  if (checksOf(attempt).some(({ passed }) => !passed) || attempt.judgement?.passed === false) return 'failed';
  return attempt.judgeError ? 'not-judged' : 'passed';
}

/** Such as "Expected: calls crm_lead. Found: it did not". */
const failureOf = ({ expected, found }: CheckResult): string => `Expected: ${expected}. Found: ${found}`;

export function notRun({ key, title = key }: Scenario, reason: string): ScenarioResult {
  return { key, title, status: 'not-run', flaky: false, reasons: [reason], guardStops: 0, attempts: [] };
}

export function resultOf({ key, title = key }: Scenario, played: Attempt[]): ScenarioResult {
  const attempts = played.toSorted((one, other) => WORST_FIRST.indexOf(one.status) - WORST_FIRST.indexOf(other.status));
  const statuses = attempts.map(({ status }) => status);
  const guarded = attempts.flatMap(({ exchanges }) => exchanges.filter(({ guard }) => guard.length > 0));
  return {
    key,
    title,
    status: statuses[0] ?? 'not-run',
    flaky: statuses.includes('passed') && statuses.includes('failed'),
    reasons: attempts.slice(0, 1).flatMap(reasonsOf),
    guardStops: guarded.length,
    attempts,
  };
}

function reasonsOf(attempt: Attempt): string[] {
  const failed = checksOf(attempt).filter(({ passed }) => !passed);
  return [
    ...failed.map(failureOf),
    ...(attempt.judgement ? objectionsOf(attempt.judgement) : []),
    ...(attempt.judgeError ? [attempt.judgeError] : []),
  ];
}

export function countsOf(results: ScenarioResult[]): RunSummary['counts'] {
  const counts = Status.options.map((status) => [status, results.filter((each) => each.status === status).length]);
  return Object.fromEntries(counts);
}

export const totalOf = (counts: RunSummary['counts']): number =>
  Object.values(counts).reduce((sum, count) => sum + count, 0);

/** Whether the run may open the gate, where `bar` percent of the scenarios must pass. Only failures count against it. */
export function verdictOf(run: Pick<RunSummary, 'counts' | 'judge' | 'builtIn'>, bar = 100): Verdict {
  const { counts, judge, builtIn } = run;
  const total = totalOf(counts);
  const hindrances = [
    total === 0 && 'There are no scenarios.',
    builtIn && 'No language model answered.',
    counts['not-run'] > 0 && `${counts['not-run']} of ${total} could not be run.`,
    counts['not-judged'] > 0 && `${counts['not-judged']} of ${total} could not be judged.`,
    counts.failed * 100 > (100 - bar) * total &&
      `${counts.failed} failed, and ${bar === 100 ? 'all' : `${bar}%`} must pass.`,
    !judge && 'There was no judge, so only the deterministic checks counted.',
  ].filter((hindrance) => typeof hindrance === 'string');
  const reason = hindrances.join(' ') || `${counts.passed} of ${total} passed the checks and the judge.`;
  return { opensGate: hindrances.length === 0, reason };
}
