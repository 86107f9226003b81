import { findQuiet } from '../../src/domain/follow-ups/follow-ups.ts';
import { reviewBudget } from '../../src/domain/spend/budget.ts';
import { DAY } from '../../src/platform/clock.ts';
import type { Tx } from '../../src/platform/database/database.ts';
import type { Section } from '../support/bench.ts';
import { columnOf, history, SIZES } from '../support/history.ts';
import { percentile, sample } from '../support/timing.ts';

const quietFor = (days: number) => (tx: Tx) =>
  findQuiet(tx, { from: Date.now() - days * DAY, until: Date.now() - DAY });
const SCANS = {
  'Leads quiet for up to 7 days': quietFor(7),
  'Leads quiet for up to 90 days': quietFor(90),
  "The month's spending": (tx: Tx) => reviewBudget(tx, Date.now()),
};

/** The scans that run in the background. */
export const followUps: Section = async (bench, report) => {
  for (const messages of SIZES) {
    const { inside, workspaceId } = await history(bench, messages);
    await inside(async ({ db }) => {
      for (const [name, scan] of Object.entries<(tx: Tx) => Promise<unknown>>(SCANS)) {
        const durations = await sample(20, () => db.inWorkspace(workspaceId, scan));
        report(name, `${columnOf(messages)}, p95 ms`, percentile(durations, 95));
      }
    });
  }
};
