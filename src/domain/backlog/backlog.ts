import { sql } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';

/** For each kind of work, since when each piece of it has waited. */
const WAITING = {
  messages: sql`select received_at from messages where unanswered = 'waiting'`,
  deliveries: sql`select created_at from deliveries where due_at is not null and state in ('queued', 'sending', 'unknown')`,
  leads: sql`select updated_at from leads where due_at is not null`,
  events: sql`select at from events`,
  forwards: sql`select received_at from forwards`,
};

export type WorkKind = keyof typeof WAITING;
export const WORK_KINDS = Object.keys(WAITING) as WorkKind[];

export interface Backlog {
  kind: WorkKind;
  count: number;
  /** Zero when nothing waits. */
  longestMs: number;
}

export async function readBacklog(tx: Tx, now: number): Promise<Backlog[]> {
  const kinds = WORK_KINDS.map(
    (kind) => sql`select ${sql.lit(kind)} as kind, count(*), min(since) as since from (${WAITING[kind]}) work (since)`,
  );
  const all = sql<{ kind: WorkKind; count: number; since: Date | null }>`${sql.join(kinds, sql` union all `)}`;
  const { rows } = await all.execute(tx);
  return rows.map(({ kind, count, since }) => ({ kind, count, longestMs: Math.max(0, now - Number(since ?? now)) }));
}
