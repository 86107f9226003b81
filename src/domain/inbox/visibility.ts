import { type Expression, type SqlBool, sql } from 'kysely';
import { isAtLeast } from '../../contract/api/endpoint.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { isOpenTo } from '../matters/matters.ts';
import type { Member } from '../members/members.ts';

export type Viewer = Pick<Member, 'id' | 'role'>;

/**
 * The one rule for who sees what, and the only way in which the inbox reads conversations. A member's conversation is
 * nobody's to see, and practice as a member can quote what only that member may read. What a removed member had
 * counts as unassigned.
 */
export function visibleConversations(tx: Tx, viewer: Viewer) {
  const isAdmin = isAtLeast(viewer.role, 'admin');
  const rule: Expression<SqlBool> = sql`case c.mode
    when 'customer' then ${isAdmin} or c.assignee_id is null or c.assignee_id = ${viewer.id}
      or c.assignee_id in (select id from members where not enabled)
    when 'practice' then c.practice ->> 'by' = ${viewer.id} or (${isAdmin} and c.practice ->> 'as' = 'customer')
    else false end`;
  return tx.selectFrom('conversations as c').where(rule).where(isOpenTo(viewer.id, 'c.matterId'));
}

export const noSuchConversation = () =>
  new Refusal('There is no such conversation, or a colleague has it.', 'not-found');

/**
 * What the viewer may not see is refused exactly as what does not exist. With `lock`, no colleague can take the
 * conversation between this check and the end of the transaction.
 */
export async function openConversation(tx: Tx, viewer: Viewer, id: string, { lock = false } = {}) {
  const query = visibleConversations(tx, viewer).selectAll('c').where('c.id', '=', id);
  const conversation = await (lock ? query.forNoKeyUpdate() : query).executeTakeFirst();
  if (!conversation) throw noSuchConversation();
  return conversation;
}

export type OpenConversation = Awaited<ReturnType<typeof openConversation>>;
