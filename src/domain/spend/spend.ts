import { sql } from 'kysely';
import { DEFAULT_RATES, type MessageRates } from '../../contract/api/overview.ts';
import type { Tx } from '../../platform/database/database.ts';
import { toJson } from '../../platform/database/tables.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { dayOf } from '../overview/tallies.ts';

/** Such as "2027-01". */
export const monthOf = (now: number, zone: string): string => dayOf(now, zone).slice(0, 7);

/** US dollars on models, practice included, as of the last tally. */
export async function spentThisMonth(tx: Tx, zone: string, now: number): Promise<number> {
  const { rows } = await sql<{ spent: number }>`
    select coalesce(sum(amount), 0) as spent from tallies
    where measure = 'cost' and day >= ${`${monthOf(now, zone)}-01`}::date`.execute(tx);
  return rows[0]?.spent ?? 0;
}

/** For a model call that tries something out and is part of no turn. */
export async function recordPracticeCost(tx: Tx, cost: number, now: number): Promise<void> {
  await sql`insert into untallied (at, measure, kind, amount)
    values (${new Date(now)}, 'cost', 'practice', ${cost})`.execute(tx);
}

export async function getMessageRates(tx: Tx): Promise<MessageRates> {
  const { rows } = await sql<{ rates: MessageRates }>`select message_rates as rates from workspaces`.execute(tx);
  return { ...DEFAULT_RATES, ...rows[0]?.rates };
}

export async function saveMessageRates(tx: Tx, actor: Actor, rates: MessageRates): Promise<void> {
  await sql`update workspaces set message_rates = ${toJson(rates)}::jsonb`.execute(tx);
  await audit(tx, actor, 'message-rates.changed', '', rates);
}
