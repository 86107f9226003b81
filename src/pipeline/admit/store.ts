import { type NewMessage, type StoredMessage, storeMessage } from '../../domain/conversations/messages.ts';
import { type StoredAndBegun, storeAndBegin } from '../../domain/conversations/turns.ts';
import { batched } from '../../platform/batch.ts';
import type { SharedTx } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';
import type { TurnRunner } from '../turn/turn-runner.ts';

/** Null for a message that was not stored. */
type Results = (StoredAndBegun | null)[];

function callForTurns(
  { db: { signals } }: Platform,
  messages: NewMessage[],
  results: Results,
  turns?: TurnRunner,
): void {
  for (const [index, { workspaceId, personId }] of messages.entries()) {
    const { conversationId, begun } = results[index] ?? {};
    if (!conversationId) continue;
    const call = { workspaceId, conversationId, personId };
    if (turns && begun) turns.adopt(call, begun);
    else signals.call(call);
    signals.publish({ topic: 'conversation', workspaceId, id: conversationId });
  }
}

/** Stores messages with their receipts, and a job for their files. Those that have come before are left out. */
export async function storeWithJobs(platform: Platform, tx: SharedTx, messages: NewMessage[]): Promise<Results> {
  const results = await storeMessage(tx, messages);
  const jobs = messages.flatMap(({ workspaceId, content }, index) => {
    const id = results[index]?.messageId;
    return id && content.attachments ? [{ workspaceId, id }] : [];
  });
  await platform.queue.add(tx, 'media', jobs);
  tx.onCommit(() => callForTurns(platform, messages, results));
  return results;
}

/**
 * The same outside a transaction. Messages that come together share one statement, unless a file needs its job. If
 * this process will take their turns, that statement begins them too.
 */
export function batchedStore(
  platform: Platform,
  turns: TurnRunner,
): (message: NewMessage) => Promise<StoredMessage | null> {
  const { db } = platform;
  return batched(async (messages: NewMessage[]) => {
    if (messages.some(({ content }) => content.attachments)) {
      return db.transaction((tx) => storeWithJobs(platform, tx, messages));
    }
    const results = await (turns.hasRoom() ? storeAndBegin : storeMessage)(db.store, messages);
    callForTurns(platform, messages, results, turns);
    return results;
  });
}
