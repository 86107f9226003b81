import { sql } from 'kysely';
import type { MessageContent } from '../../contract/message.ts';
import type { Tx } from '../../platform/database/database.ts';
import { toJson } from '../../platform/database/tables.ts';
import { deleteFiles } from '../files/files.ts';
import { termsOf } from './messages.ts';
import { takeReceipt } from './receipts.ts';

export interface Edit {
  text: string;
  at: Date;
  /** So that words which are held can be erased with their person. */
  personId: string;
}

interface Said {
  externalId: string;
  text: string;
  content: MessageContent;
}

/**
 * Applies an edit or, given none, a withdrawal. Either outdates any draft. A withdrawal is final, and takes the files too.
 *
 * One that has overtaken its message takes that message's receipt, so the message will at first pass for a repeat.
 * That way an ordinary message never has to look for one.
 */
export async function amendMessage(tx: Tx, channelId: string, originalId: string, edit: Edit | undefined, now: number) {
  if (edit && !(await isLatestEdit(tx, channelId, originalId, edit))) return;
  const early = edit && { overtaken: true, text: edit.text, personId: edit.personId };
  if (await takeReceipt(tx, channelId, originalId, now, early)) return;
  await amendHeld(tx, channelId, originalId, edit);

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
  if (!edit) {
    await update.set({ text: '', terms: [], content: '{"withdrawn": true}', unanswered: null }).execute();
    await deleteFiles(tx, files);
  } else {
    const { text } = edit;
    const terms = [text, ...files.map((file) => file.text ?? '')].flatMap(termsOf);
    await update.set({ text, terms, content: sql`content || '{"edited": true}'` }).execute();
  }
  tx.signal('conversation', message.conversationId);
}

/** Takes a message's receipt, and gives its words as they now stand. Gives nothing for a repeat, or if it was withdrawn. */
export async function receive<Message extends Said>(tx: Tx, channelId: string, message: Message, now: number) {
  if (await takeReceipt(tx, channelId, message.externalId, now)) return message;
  const early = await tx
    .deleteFrom('receipts')
    .where((receipt) => receipt.and({ channelId, externalId: message.externalId }))
    .where(sql<boolean>`held ? 'overtaken'`)
    .returning(sql<string>`held ->> 'text'`.as('text'))
    .executeTakeFirst();
  if (!early) return undefined;
  await takeReceipt(tx, channelId, message.externalId, now);
  return { ...message, ...early, terms: termsOf(early.text), content: { ...message.content, edited: true } };
}

/** Edits can overtake each other too. The edits of one message share a receipt, which has the time of the latest. */
async function isLatestEdit(tx: Tx, channelId: string, originalId: string, { at }: Edit): Promise<boolean> {
  const noted = await tx
    .insertInto('receipts')
    .values({ channelId, externalId: `${originalId} edited`, receivedAt: at })
    .onConflict((conflict) =>
      conflict
        .columns(['externalId', 'channelId'])
        .doUpdateSet({ receivedAt: at })
        .where('receipts.receivedAt', '<=', at),
    )
    .returning('externalId')
    .executeTakeFirst();
  return noted !== undefined;
}

/** A question that waits for a choice of matter is not yet a message, and nor is an edit that waits for its own. */
async function amendHeld(tx: Tx, channelId: string, originalId: string, edit: Edit | undefined): Promise<void> {
  await tx
    .updateTable('receipts')
    .set({ held: edit ? sql`held || ${toJson({ text: edit.text, terms: termsOf(edit.text) })}::jsonb` : null })
    .where((receipt) => receipt.and({ channelId, externalId: originalId }))
    .where('held', 'is not', null)
    .execute();
}
