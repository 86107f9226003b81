import { type NewMessage, storeMessage } from '../../domain/conversations/messages.ts';
import type { SharedTx } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';

/** Stores messages with their receipts and their jobs. Those that have come before are left out. */
export async function storeWithJobs({ db, queue }: Platform, tx: SharedTx, messages: NewMessage[]): Promise<void> {
  const results = await storeMessage(tx, messages);
  const stored = messages.flatMap((message, index) => (results[index] ? [{ ...message, ...results[index] }] : []));
  const turns = stored.map(({ workspaceId, conversationId }) => ({ workspaceId, id: conversationId }));
  const withFiles = stored.filter(({ content }) => content.attachments);
  await queue.add(tx, 'turn', turns);
  await queue.add(
    tx,
    'media',
    withFiles.map(({ workspaceId, messageId }) => ({ workspaceId, id: messageId })),
  );
  for (const turn of turns) tx.onCommit(() => db.signals.publish({ topic: 'conversation', ...turn }));
}
