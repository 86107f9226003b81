import { sql } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';
import { raiseAlert, resolveAlert } from '../alerts/alerts.ts';
import { tally } from '../overview/tallies.ts';
import { getWorkspace, reviseSettings } from '../workspaces/workspaces.ts';
import { spentThisMonth } from './spend.ts';

const DOLLARS = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD' });

/** As of the last review. */
export async function isOverBudget(tx: Tx): Promise<boolean> {
  const { rows } = await sql<{ overBudget: boolean }>`select over_budget from workspaces`.execute(tx);
  return rows[0]?.overBudget ?? false;
}

/** Brings the tallies up to date, and stops or restarts the agents' replies to customers as the month's spend says. */
export async function reviewBudget(tx: Tx, now: number): Promise<void> {
  await tx.lock(`budget ${tx.workspaceId}`);
  const { timezone, monthlyBudget = Number.POSITIVE_INFINITY } = await getWorkspace(tx);
  await tally(tx, timezone);
  const isOver = (await spentThisMonth(tx, timezone, now)) >= monthlyBudget;
  if (isOver === (await isOverBudget(tx))) return;

  await reviseSettings(tx);
  await sql`update workspaces set over_budget = ${isOver}`.execute(tx);
  if (!isOver) return resolveAlert(tx, 'budget', 'models');
  const text = `Models have cost this month's budget of ${DOLLARS.format(monthlyBudget)}. Customers' messages go to the inbox until next month, or until the budget is raised.`;
  await raiseAlert(tx, { kind: 'budget', subject: 'models', text });
}
