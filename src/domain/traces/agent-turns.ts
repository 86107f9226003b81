import { sql } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { shorten } from '../../platform/text.ts';
import { GUARD_STOPPED, HANDED_OFF } from '../rollout/watch.ts';
import { FIGURES, getTrace } from './traces.ts';

const LONGEST_REPLY = 200;

/** An admin who looks at an agent. */
interface Viewing {
  agentId: string;
  memberId: string;
  /** The matters that they are on now. */
  matterIds: string[];
}

/** No role opens another member's conversation with the agent, their practice, or a matter that one has left. */
function turnsOf(tx: Tx, { agentId, memberId, matterIds }: Viewing) {
  return tx
    .selectFrom('turns')
    .innerJoin('conversations', 'conversations.id', 'turns.conversationId')
    .innerJoin('people', 'people.id', 'conversations.personId')
    .where('turns.agentId', '=', agentId)
    .select(
      sql<boolean>`coalesce(case turns.mode
        when 'customer' then true
        when 'member' then people.member_id::text = ${memberId}
        when 'practice' then conversations.practice ->> 'by' = ${memberId}
      end, false) and (conversations.matter_id is null or conversations.matter_id::text = any(${matterIds}))`.as(
        'readable',
      ),
    );
}

export async function readTrace(tx: Tx, viewing: Viewing, turnId: string) {
  const found = await turnsOf(tx, viewing).where('turns.id', '=', turnId).executeTakeFirst();
  const turn = found?.readable ? await getTrace(tx, turnId) : undefined;
  if (!turn) throw new Refusal("There is no such turn, or it is another member's.", 'not-found');
  return turn;
}

export async function listTurns(tx: Tx, viewing: Viewing, before: { at: Date; id: string } | undefined, limit: number) {
  const rows = await turnsOf(tx, viewing)
    .select(FIGURES.map((column) => `turns.${column}` as const))
    .select(({ selectFrom }) => [
      'people.name as person',
      GUARD_STOPPED.as('guardStopped'),
      HANDED_OFF.as('handedOff'),
      selectFrom('messages')
        .select('text')
        .whereRef('messages.conversationId', '=', 'turns.conversationId')
        // A reply has its turn's time, so the index leads straight to it.
        .whereRef('messages.at', '=', 'turns.at')
        .whereRef('messages.turnId', '=', 'turns.id')
        .limit(1)
        .as('reply'),
    ])
    .where('turns.mode', '<>', 'practice')
    .where('turns.outcome', '<>', 'dropped')
    .where(before ? sql<boolean>`(turns.at, turns.id) < (${before.at}, ${before.id})` : sql.lit(true))
    .orderBy('turns.at', 'desc')
    .orderBy('turns.id', 'desc')
    .limit(limit)
    .execute();
  return rows.map(({ person, reply, ...turn }) =>
    turn.readable
      ? { ...turn, person, reply: reply && shorten(reply, LONGEST_REPLY) }
      : { ...turn, person: null, reply: null },
  );
}

/** A dropped draft is no turn to anyone who waited, but it was paid for. */
export function activitySince(tx: Tx, agentId: string, since: Date) {
  const said = sql`filter (where outcome <> 'dropped')`;
  return tx
    .selectFrom('turns')
    .select([
      sql<number>`(count(*) ${said})::integer`.as('turns'),
      sql<number>`(count(*) filter (where outcome = 'failed'))::integer`.as('failed'),
      sql<number | null>`percentile_cont(0.5) within group (order by ms) ${said}`.as('medianMs'),
      sql<number>`coalesce(sum(cost), 0)`.as('cost'),
    ])
    .where('agentId', '=', agentId)
    .where('mode', '<>', 'practice')
    .where('at', '>=', since)
    .executeTakeFirstOrThrow();
}
