import { sql } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';
import { ITS_UNANSWERED, termsOf } from '../conversations/messages.ts';

/** True for one caller in each period. */
export async function claimFollowUpRound(tx: Tx, now: number, everyMs: number): Promise<boolean> {
  const { rows } = await sql`
    update workspaces set followed_up_at = ${new Date(now)}
    where followed_up_at is null or followed_up_at <= ${new Date(now - everyMs)} returning id`.execute(tx);
  return rows.length > 0;
}

/**
 * The conversations that the agent holds, whose lead was last heard in this span and has never been nudged. Where staff
 * had the business's last word, the next step is theirs.
 */
export async function findQuiet(tx: Tx, span: { from: number; until: number }, onlyId?: string): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    select c.id from conversations c
    join leads l on l.person_id = c.person_id and l.conversation_id = c.id
    join people p on p.id = c.person_id
    where c.mode = 'customer' and c.active_at between ${new Date(span.from)} and ${new Date(span.until)}
      and c.heard_at >= ${new Date(span.from)} and c.handoff_at is null and c.attention is null
      and l.nudged_at is null and p.member_id is null and p.opted_out_at is null
      and not exists (select from ${ITS_UNANSWERED})
      and 'agent' = (select author from messages where conversation_id = c.id and author <> 'person'
        order by at desc, id desc limit 1)
      ${onlyId ? sql`and c.id = ${onlyId}` : sql``}`.execute(tx);
  return rows.map(({ id }) => id);
}

/** Throws if the lead has had its nudge, which undoes this one. */
export async function markNudged(tx: Tx, conversationId: string, now: number): Promise<void> {
  const { rows } = await sql`
    update leads set nudged_at = ${new Date(now)} where nudged_at is null
      and person_id = (select person_id from conversations where id = ${conversationId}) returning id`.execute(tx);
  if (rows.length === 0) throw new Error('This lead has been nudged already.');
}

/** The transcript holds what was really sent. */
export async function rewordNudge(tx: Tx, messageId: string, text: string): Promise<void> {
  await tx
    .updateTable('messages')
    .set({ text, terms: termsOf(text) })
    .where('id', '=', messageId)
    .execute();
}
