import { ATTENTION, type Attention, KEPT } from '../../contract/conversation.ts';
import type { Tx } from '../../platform/database/database.ts';
import { raiseAlert } from '../alerts/alerts.ts';

/** Puts a customer's conversation in front of people. A member's is private, so operators only hear that it failed. */
export async function flagConversation(tx: Tx, conversationId: string, attention: Attention): Promise<void> {
  const conversation = await tx
    .selectFrom('conversations')
    .select(['mode', 'attention'])
    .where('id', '=', conversationId)
    .executeTakeFirst();
  // Sending it again would clear the flag of a customer who has had only an apology.
  const isLesser = attention === 'send-failed' && conversation?.attention === 'turn-failed';
  if (conversation?.mode === 'member') await alertAboutMember(tx, attention);
  else if (!isLesser)
    await tx.updateTable('conversations').set({ attention }).where('id', '=', conversationId).execute();
  tx.signal('conversation', conversationId);
}

/** The agent has dealt with a later message with the kept ones before it, so they are not put to it again. */
export async function endKeeping(tx: Tx, conversationId: string): Promise<void> {
  await tx
    .updateTable('conversations')
    .set({ attention: null })
    .where('id', '=', conversationId)
    .where('attention', 'in', KEPT)
    .execute();
  await tx
    .updateTable('messages')
    .set({ unanswered: null })
    .where((message) => message.and({ conversationId, unanswered: 'kept' }))
    .execute();
}

async function alertAboutMember(tx: Tx, attention: Attention): Promise<void> {
  const text = `${ATTENTION[attention]}. A member's conversation is private, so it is not in the inbox.`;
  await raiseAlert(tx, { kind: 'member-unanswered', subject: attention, text });
}
