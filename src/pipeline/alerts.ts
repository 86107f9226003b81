import { claimDueNotices } from '../domain/alerts/notices.ts';
import { findChores } from '../domain/overview/tallies.ts';
import { reviewBudget } from '../domain/spend/budget.ts';
import { monthOf } from '../domain/spend/spend.ts';
import { SECOND } from '../platform/clock.ts';
import { repeating } from '../platform/repeating.ts';
import { type Alerting, sendNotice } from './alert-notices.ts';
import { eachAnswer } from './rounds.ts';
import type { Setups } from './setup.ts';

const ROUND_MS = 2 * SECOND;
const NOTICES = { total: 20, perWorkspace: 4 };

/** Watches each workspace's budget and sends its alerts out. A round in which nothing has happened is two queries. */
export function startAlerts(platform: Alerting, setups: Setups): { stop(): Promise<void> } {
  const { db, queue, clock, log } = platform;
  const report = (err: unknown) => log.error({ err }, 'watching budgets and alerts failed');
  /** For each workspace, the settings and the month under which its budget was last reviewed. */
  const reviewed = new Map<string, string>();

  async function watchBudget(workspaceId: string, revision: number, hasUntallied: boolean): Promise<void> {
    const { workspace } = await setups.get(workspaceId, revision);
    const terms = `${revision} ${monthOf(clock.now(), workspace.timezone)}`;
    if (!hasUntallied && reviewed.get(workspaceId) === terms) return;
    await db.inWorkspace(workspaceId, (tx) => reviewBudget(tx, clock.now()));
    reviewed.set(workspaceId, terms);
  }

  const queueNotices = (workspaceId: string) =>
    db.inWorkspace(workspaceId, async (tx) => {
      const jobs = (await claimDueNotices(tx, clock.now())).map((id) => ({ workspaceId, id }));
      await queue.add(tx, 'alert', jobs);
    });

  const rounds = repeating(ROUND_MS, report, () =>
    eachAnswer(platform, findChores, { now: clock.now() }, async (workspaceId, chores) => {
      if (chores.hasDueNotices) await queueNotices(workspaceId);
      await watchBudget(workspaceId, chores.settingsRevision, chores.hasUntallied);
    }),
  );

  queue.work('alert', NOTICES, (job) => sendNotice(platform, job));
  rounds.wake();
  return rounds;
}
