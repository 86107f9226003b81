import type { RunHead } from '../../src/contract/api/evals.ts';
import type { RunSummary } from '../../src/contract/evals.ts';

const totalOf = ({ counts }: RunSummary): number => Object.values(counts).reduce((sum, count) => sum + count, 0);

export function scoreOf({ state, summary }: RunHead): string {
  if (summary) return `${summary.counts.passed} of ${totalOf(summary)} passed`;
  return state === 'running' ? 'Running' : 'Stopped';
}
