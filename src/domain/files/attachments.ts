import { sql } from 'kysely';
import type { Attachment } from '../../contract/message.ts';
import type { Tx } from '../../platform/database/database.ts';
import { toJson } from '../../platform/database/tables.ts';
import { termsOf } from '../conversations/messages.ts';
import { deleteFiles } from './files.ts';

export async function attachmentsOf(tx: Tx, messageId: string) {
  const message = await tx
    .selectFrom('messages')
    .select(['conversationId', 'channelId', 'content'])
    .where('id', '=', messageId)
    .executeTakeFirst();
  return message?.content.attachments && { ...message, attachments: message.content.attachments };
}

/** What the files say can be searched for too. A message that was withdrawn meanwhile keeps none of them. */
export async function setAttachments(tx: Tx, messageId: string, attachments: Attachment[]): Promise<void> {
  const terms = termsOf(attachments.map((file) => file.text ?? '').join('\n'));
  const message = await tx
    .updateTable('messages')
    .set({ content: sql`content || ${toJson({ attachments })}::jsonb`, terms: sql`terms || ${terms}::text[]` })
    .where('id', '=', messageId)
    .where(sql<boolean>`content ? 'attachments'`)
    .returning('conversationId')
    .executeTakeFirst();
  if (message) tx.signal('conversation', message.conversationId);
  else await deleteFiles(tx, attachments);
}
