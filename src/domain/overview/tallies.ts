import { sql } from 'kysely';
import { DateTime } from 'luxon';
import type { Tx } from '../../platform/database/database.ts';
import { step } from '../../platform/database/step.ts';
import { toJson } from '../../platform/database/tables.ts';

/** Triggers in `migrations/0007_alerts.sql` count these as they happen. */
type Measure = 'conversations' | 'replies' | 'handoffs' | 'cost' | 'billed';

export interface Tally {
  day: string;
  measure: Measure;
  /** For replies the milliseconds taken, for cost the conversation's mode, and for billed messages the category. */
  kind: string;
  amount: number;
}

interface Chores {
  settingsRevision: number;
  hasUntallied: boolean;
  hasDueNotices: boolean;
}

export const findChores = step<{ workspaceId: string; now: number }, Chores | null>('find_chores');

export const dayOf = (at: number, zone: string): string => DateTime.fromMillis(at, { zone }).toFormat('yyyy-MM-dd');

/** Adds what has happened since the last call to its days. */
export async function tally(tx: Tx, zone: string): Promise<void> {
  // Every zone's midnight is on a quarter of an hour. PostgreSQL does not know all the zones that a browser offers.
  const { rows } = await sql<Omit<Tally, 'day'> & { quarter: Date }>`
    with taken as (delete from untallied returning *)
    select date_bin('15 minutes', at, 'epoch') as quarter, measure, kind, sum(amount) as amount
    from taken group by 1, 2, 3`.execute(tx);
  if (rows.length === 0) return;
  const dated = rows.map(({ quarter, ...row }) => ({ ...row, day: dayOf(quarter.getTime(), zone) }));
  await sql`
    insert into tallies (day, measure, kind, amount)
    select day, measure, kind, sum(amount)
    from jsonb_to_recordset(${toJson(dated)}::jsonb) as dated (day date, measure text, kind text, amount float8)
    group by 1, 2, 3
    on conflict (workspace_id, measure, day, kind) do update set amount = tallies.amount + excluded.amount`.execute(tx);
}

/** A year's are some 20,000, which come far faster as one value than as rows. */
export async function listTallies(tx: Tx, firstDay: string): Promise<Tally[]> {
  const { rows } = await sql<{ found: string | null }>`
    select json_agg(t)::text as found
    from (select day, measure, kind, amount from tallies where day >= ${firstDay}::date) t`.execute(tx);
  return JSON.parse(rows[0]?.found ?? '[]');
}
