import { sql } from 'kysely';
import type { PanelMessage } from '../../contract/api/panel.ts';
import type { Tx } from '../../platform/database/database.ts';

/** The one way in which the app reads a member's conversations: their own. */
function ownConversations(tx: Tx, memberId: string) {
  return tx
    .selectFrom('conversations as c')
    .innerJoin('people', 'people.id', 'c.personId')
    .where('people.memberId', '=', memberId)
    .where('c.mode', '=', 'member');
}

/** One for each agent that they have talked to about this matter, or about none. The latest comes first. */
export function listOwnConversations(tx: Tx, memberId: string, matterId: string | undefined) {
  return ownConversations(tx, memberId)
    .select(['c.id', 'c.agentId'])
    .where('c.matterId', 'is not distinct from', matterId ?? null)
    .orderBy('c.activeAt', 'desc')
    .execute();
}

export function locateOwnMessage(tx: Tx, memberId: string, messageId: string) {
  return ownConversations(tx, memberId)
    .innerJoin('messages as m', 'm.conversationId', 'c.id')
    .select(['c.agentId', 'c.matterId'])
    .select(
      sql<number>`(select count(*)::integer from messages where conversation_id = c.id and (at, id) > (m.at, m.id))`.as(
        'later',
      ),
    )
    .where('m.id', '=', messageId)
    .executeTakeFirst();
}

/** Those of these that are another member's: their conversation with an agent, or their practice as themselves. */
export async function privateToOthers(tx: Tx, memberId: string, conversationIds: string[]): Promise<Set<string>> {
  const { rows } = await sql<{ id: string }>`
    select c.id from conversations c join people p on p.id = c.person_id
    where c.id = any (${conversationIds}::uuid[]) and (c.mode = 'member' or c.practice ->> 'as' = 'member')
      and coalesce(c.practice ->> 'by', p.member_id::text) is distinct from ${memberId}`.execute(tx);
  return new Set(rows.map(({ id }) => id));
}

/** Latest first. `given` has the documents put before the model in that very turn, and `sources` all behind it. */
export function latestMessages(tx: Tx, conversationId: string, limit: number) {
  return (
    tx
      .selectFrom('messages as m')
      .innerJoin('channels', 'channels.id', 'm.channelId')
      // An apology draws on no document.
      .leftJoin('turns', (turn) => turn.onRef('turns.id', '=', 'm.turnId').on('turns.outcome', '<>', 'failed'))
      .select(['m.id', 'm.author', 'm.text', 'm.content', 'm.sources', 'm.unanswered', 'm.undelivered', 'm.at'])
      .select([
        sql<PanelMessage['channel']>`coalesce(channels.settings ->> 'imitates', channels.settings ->> 'kind')`.as(
          'channel',
        ),
        sql<{ id: string; title: string }[] | null>`jsonb_path_query_array(turns.trace, '$.passages[*].document')`.as(
          'given',
        ),
      ])
      .where('m.conversationId', '=', conversationId)
      .orderBy('m.at', 'desc')
      .orderBy('m.id', 'desc')
      .limit(limit)
      .execute()
  );
}
