import type { Figures, MessageRates, Overview } from '../../contract/api/overview.ts';
import { DAY } from '../../platform/clock.ts';
import type { Tx } from '../../platform/database/database.ts';
import { isOverBudget, reviewBudget } from '../spend/budget.ts';
import { getMessageRates, spentThisMonth } from '../spend/spend.ts';
import { getWorkspace } from '../workspaces/workspaces.ts';
import { dayOf, listTallies, type Tally } from './tallies.ts';

/** The last so many days, today included. */
export async function getOverview(tx: Tx, length: number, now: number): Promise<Overview> {
  await reviewBudget(tx, now);
  const { timezone, monthlyBudget } = await getWorkspace(tx);
  const today = Date.parse(dayOf(now, timezone));
  const daysAgo = (days: number) => new Date(today - days * DAY).toISOString().slice(0, 10);
  const days = Array.from({ length }, (_, index) => daysAgo(length - 1 - index));
  const tallies = await listTallies(tx, daysAgo(length - 1));
  const rates = await getMessageRates(tx);
  const byDay = new Map(days.map((day): [string, Tally[]] => [day, []]));
  for (const each of tallies) byDay.get(each.day)?.push(each);
  return {
    timezone,
    days: [...byDay].map(([day, ofDay]) => ({ day, ...figuresOf(ofDay, rates) })),
    total: figuresOf(tallies, rates),
    rates,
    budget: { cap: monthlyBudget, spent: await spentThisMonth(tx, timezone, now), isOver: await isOverBudget(tx) },
  };
}

type Sum = Pick<Tally, 'kind' | 'amount'>;

const sum = (tallies: Sum[]) => tallies.reduce((total, { amount }) => total + amount, 0);

function byKind(tallies: Tally[]): Sum[] {
  const sums = new Map<string, number>();
  for (const { kind, amount } of tallies) sums.set(kind, (sums.get(kind) ?? 0) + amount);
  return Array.from(sums, ([kind, amount]) => ({ kind, amount }));
}

function figuresOf(tallies: Tally[], rates: MessageRates): Figures {
  const of = (measure: Tally['measure']) => tallies.filter((each) => each.measure === measure);
  const replies = byKind(of('replies')).sort((a, b) => Number(a.kind) - Number(b.kind));
  const billed = byKind(of('billed'));
  return {
    conversations: sum(of('conversations')),
    handoffs: sum(of('handoffs')),
    replies: sum(replies),
    medianReplyMs: percentile(replies, 0.5),
    slowReplyMs: percentile(replies, 0.95),
    modelCost: sum(of('cost')),
    practiceCost: sum(of('cost').filter(({ kind }) => kind === 'practice')),
    billed: Object.fromEntries(billed.filter(({ amount }) => amount > 0).map(({ kind, amount }) => [kind, amount])),
    messageCost: billed.reduce((total, { kind, amount }) => total + amount * rateOf(kind, rates), 0),
  };
}

function percentile(replies: Sum[], share: number): number | null {
  let left = sum(replies) * share;
  for (const { kind, amount } of replies) {
    left -= amount;
    if (left <= 0) return Number(kind);
  }
  return null;
}

/** Meta keeps adding categories, such as `marketing_lite`. One with no rate of its own goes by its family, or as service. */
function rateOf(category: string, rates: MessageRates): number {
  return Object.entries(rates).find(([family]) => category.startsWith(family))?.[1] ?? rates.service;
}
