import { sql } from 'kysely';
import { KEPT } from '../../contract/conversation.ts';
import type { Tx } from '../../platform/database/database.ts';

/** A customer's conversation that was left to people because the agent was not answering. Nobody has taken it. */
export interface KeptConversation {
  id: string;
  agentId: string;
  person: { id: string; memberId: string | null; phones: string[] };
  /** Where and when they last wrote. */
  channelId: string;
  heardAt: Date;
}

/** From the one who has waited longest. */
export async function listKept(tx: Tx): Promise<KeptConversation[]> {
  const { rows } = await sql<KeptConversation>`
    select c.id, c.agent_id, r.channel_id, r.heard_at, jsonb_build_object(
      'id', p.id, 'memberId', p.member_id,
      'phones', array(select value from identities where person_id = p.id and kind = 'phone')) as person
    from conversations c join people p on p.id = c.person_id
      join recipients r on r.person_id = p.id and r.channel_id = (
        select channel_id from messages where conversation_id = c.id and author = 'person' order by at desc limit 1)
    where c.attention = any (${KEPT}) and c.mode = 'customer' and c.handoff_at is null
    order by r.heard_at`.execute(tx);
  return rows;
}
