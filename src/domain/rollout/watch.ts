import { sql } from 'kysely';
import { GUARD_CHECKS } from '../../contract/trace.ts';
import { DAY } from '../../platform/clock.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Agent } from '../agents/agents.ts';

const WATCH_MS = 3 * DAY;

/** Whether its rollout, and whom it is for, were last set some days ago. */
export async function hasBeenWatched(tx: Tx, { key }: Agent, now: number): Promise<boolean> {
  const lately = await tx
    .selectFrom('auditLog')
    .select('id')
    .where('action', 'in', ['agent.added', 'agent.changed'])
    .where('subject', '=', key)
    .where(sql<boolean>`jsonb_exists_any(detail -> 'fields', '{rollout,access}')`)
    .where('at', '>', new Date(now - WATCH_MS))
    .limit(1)
    .executeTakeFirst();
  return lately === undefined;
}

const has = (...parts: object[]) =>
  sql<boolean>`trace @> any (${parts.map((part) => JSON.stringify(part))}::text[]::jsonb[])`;

/** Conditions on a row of `turns`. */
export const GUARD_STOPPED = has(...GUARD_CHECKS.map((name) => ({ checks: [{ name }] })));
export const HANDED_OFF = has({ checks: [{ name: 'escalation' }] }, { toolCalls: [{ name: 'hand_to_person' }] });

export function figuresByVersion(tx: Tx, { id }: Agent, since: Date) {
  const count = (condition: unknown) => sql<number>`(count(*) filter (where ${condition}))::integer`;
  // With the offset each stored trace is unpacked once, and not for every condition.
  const turns = tx
    .selectFrom('turns')
    .select(['version', 'outcome', sql`trace - '{context,passages,modelCalls}'::text[]`.as('trace')])
    .where('agentId', '=', id)
    .where('mode', '<>', 'practice')
    .where('outcome', '<>', 'dropped')
    .where('at', '>=', since)
    .offset(sql.lit(0));
  return tx
    .selectFrom(turns.as('turns'))
    .select([
      sql<number>`version`.as('version'),
      sql<number>`count(*)::integer`.as('turns'),
      count(sql`outcome = 'failed'`).as('errors'),
      count(GUARD_STOPPED).as('guardStops'),
      count(HANDED_OFF).as('handoffs'),
    ])
    .groupBy('version')
    .orderBy('version', 'desc')
    .execute();
}
