import { sql } from 'kysely';
import { type Attention, KEPT } from '../../contract/conversation.ts';
import type { Tx } from '../../platform/database/database.ts';
import { lockConversation } from '../handoffs/handoffs.ts';

/** A customer's conversation that was left to people because the agent did not or could not answer. Nobody has taken it. */
export interface KeptConversation {
  id: string;
  agentId: string;
  attention: Attention;
  person: { id: string; memberId: string | null; phones: string[] };
  /** Where and when they last wrote. */
  channelId: string;
  heardAt: Date;
}

const IS_KEPT = sql`c.mode = 'customer' and c.handoff_at is null
  and (c.attention = any (${KEPT}) or c.attention = 'turn-failed' and exists (
    select from messages where conversation_id = c.id and unanswered = 'kept'))`;

/** From the one who has waited longest. */
export async function listKept(tx: Tx): Promise<KeptConversation[]> {
  const { rows } = await sql<KeptConversation>`
    select c.id, c.agent_id, c.attention, r.channel_id, r.heard_at, jsonb_build_object(
      'id', p.id, 'memberId', p.member_id,
      'phones', array(select value from identities where person_id = p.id and kind = 'phone')) as person
    from conversations c join people p on p.id = c.person_id
      join recipients r on r.person_id = p.id and r.channel_id = (
        select channel_id from messages where conversation_id = c.id and author = 'person' order by at desc limit 1)
    where ${IS_KEPT}
    order by r.heard_at`.execute(tx);
  return rows;
}

/** A colleague may have taken or answered it since it was listed. After this, none can until the transaction ends. */
export async function isStillKept(tx: Tx, id: string): Promise<boolean> {
  await lockConversation(tx, id);
  const { rows } = await sql`select c.id from conversations c where c.id = ${id} and ${IS_KEPT}`.execute(tx);
  return rows.length > 0;
}
