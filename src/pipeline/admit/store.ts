import { type NewMessage, storeMessage } from '../../domain/conversations/messages.ts';
import { batched } from '../../platform/batch.ts';
import type { SharedTx } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';

interface Stored {
  message: NewMessage;
  conversationId: string;
  messageId: string;
}

async function store(on: Parameters<typeof storeMessage>[0], messages: NewMessage[]): Promise<Stored[]> {
  const results = await storeMessage(on, messages);
  return messages.flatMap((message, index) => (results[index] ? [{ message, ...results[index] }] : []));
}

function callForTurns({ db: { signals } }: Platform, stored: Stored[]): void {
  for (const { message, conversationId } of stored) {
    const { workspaceId, personId } = message;
    signals.call({ workspaceId, conversationId, personId });
    signals.publish({ topic: 'conversation', workspaceId, id: conversationId });
  }
}

/** Stores messages with their receipts, and a job for their files. Those that have come before are left out. */
export async function storeWithJobs(platform: Platform, tx: SharedTx, messages: NewMessage[]): Promise<Stored[]> {
  const stored = await store(tx, messages);
  const withFiles = stored.filter(({ message }) => message.content.attachments);
  await platform.queue.add(
    tx,
    'media',
    withFiles.map(({ message, messageId }) => ({ workspaceId: message.workspaceId, id: messageId })),
  );
  tx.onCommit(() => callForTurns(platform, stored));
  return stored;
}

/**
 * The same outside a transaction, which gives whether the message was stored. Those that come together share one
 * statement, unless a file needs its job.
 */
export function batchedStore(platform: Platform): (message: NewMessage) => Promise<boolean> {
  const { db } = platform;
  async function storeAll(messages: NewMessage[]): Promise<Stored[]> {
    if (messages.some(({ content }) => content.attachments)) {
      return db.transaction((tx) => storeWithJobs(platform, tx, messages));
    }
    const stored = await store(db.store, messages);
    callForTurns(platform, stored);
    return stored;
  }
  return batched(async (messages: NewMessage[]) => {
    const stored = new Set((await storeAll(messages)).map(({ message }) => message));
    return messages.map((message) => stored.has(message));
  });
}
