import { sql } from 'kysely';
import type { Amendment } from '../../connectors/channel.ts';
import type { Tx } from '../../platform/database/database.ts';
import { toJson } from '../../platform/database/tables.ts';
import { deleteFiles } from '../files/files.ts';
import { termsOf } from './messages.ts';
import { takeReceipt } from './receipts.ts';

/** Applies a person's edit or withdrawal, which outdates any draft. A withdrawal is final, and takes the files too. */
export async function amendMessage(tx: Tx, channelId: string, amendment: Amendment, now: number): Promise<void> {
  const { originalId, text } = amendment;
  // If a withdrawal has overtaken its message, that will pass for a duplicate.
  if (text === undefined && (await takeReceipt(tx, channelId, originalId, now))) return;
  await amendHeld(tx, channelId, amendment);

  const original = tx
    .selectFrom('messages')
    .innerJoin('receipts', 'receipts.messageId', 'messages.id')
    .where((row) => row.and({ 'receipts.channelId': channelId, 'receipts.externalId': originalId }));
  // The conversation is locked before its message, as by a turn that commits.
  await tx
    .updateTable('conversations')
    .set({ revision: sql`revision + 1` })
    .where('id', '=', original.select('conversationId'))
    .execute();
  const message = await original
    .select(['id', 'conversationId', 'content'])
    .forNoKeyUpdate('messages')
    .executeTakeFirst();
  if (!message || message.content.withdrawn) return;

  const files = message.content.attachments ?? [];
  const update = tx.updateTable('messages').set({ vector: null }).where('id', '=', message.id);
  if (text === undefined) {
    await update.set({ text: '', terms: [], content: '{"withdrawn": true}', unanswered: null }).execute();
    await deleteFiles(tx, files);
  } else {
    const terms = [text, ...files.map((file) => file.text ?? '')].flatMap(termsOf);
    await update.set({ text, terms, content: sql`content || '{"edited": true}'` }).execute();
  }
  tx.signal('conversation', message.conversationId);
}

/** A question that waits for a choice of matter is not yet a message. */
async function amendHeld(tx: Tx, channelId: string, { originalId, text }: Amendment): Promise<void> {
  await tx
    .updateTable('receipts')
    .set({ held: text === undefined ? null : sql`held || ${toJson({ text, terms: termsOf(text) })}::jsonb` })
    .where((receipt) => receipt.and({ channelId, externalId: originalId }))
    .where('held', 'is not', null)
    .execute();
}
