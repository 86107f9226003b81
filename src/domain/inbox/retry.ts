import { sql } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { type Actor, audit } from '../audit/audit.ts';
import type { Lane } from '../deliveries/deliveries.ts';

/** Of a delivery. Only answers are sent again: what Foyer says unasked was meant for its moment. */
export const IS_RETRYABLE = sql<boolean>`(state in ('failed', 'cancelled') and kind in ('reply', 'staff'))`;

/** Queues anew the parts of a message that did not go out, and no others. Gives the lane to wake. */
export async function retryMessage(
  tx: Tx,
  actor: Actor,
  { conversationId, messageId }: { conversationId: string; messageId: string },
  now: number,
): Promise<Lane> {
  // Locked, so that a takeover comes wholly before this or after it.
  const message = await tx
    .selectFrom('messages as m')
    .innerJoin('conversations as c', 'c.id', 'm.conversationId')
    .select(['m.author', 'm.channelId', 'c.personId', 'c.handoffAt'])
    .where((row) => row.and({ 'm.id': messageId, 'c.id': conversationId }))
    .forNoKeyUpdate('c')
    .executeTakeFirst();
  if (!message) throw new Refusal('There is no such message.', 'not-found');
  const { author, channelId, personId, handoffAt } = message;
  if (author === 'agent' && handoffAt) {
    throw new Refusal('People have this conversation, so the agent stays silent. Write a reply instead.', 'conflict');
  }

  const queued = await tx
    .updateTable('deliveries')
    .set({ state: 'queued', dueAt: new Date(now), tries: 0, doubts: 0, failure: null })
    .where((row) => row.and({ personId, messageId }))
    .where(IS_RETRYABLE)
    .returning('id')
    .execute();
  if (queued.length === 0) throw new Refusal('Nothing of this message is left to send again.', 'conflict');

  // Both are set again if it fails again.
  await tx.updateTable('messages').set({ undelivered: false }).where('id', '=', messageId).execute();
  const otherFailures = tx
    .selectFrom('deliveries')
    .select('id')
    .where((row) => row.and({ personId, conversationId, state: 'failed' }));
  await tx
    .updateTable('conversations')
    .set({ attention: null })
    .where((row) => row.and({ id: conversationId, attention: 'send-failed' }))
    .where(({ not, exists }) => not(exists(otherFailures)))
    .execute();

  await audit(tx, actor, 'message.retried', conversationId, { messageId });
  tx.signal('conversation', conversationId);
  return { workspaceId: tx.workspaceId, channelId, personId };
}
