import type { Generated } from 'kysely';
import type { Attachment } from '../../contract/message.ts';
import type { Tx } from '../../platform/database/database.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    files: { id: Generated<string>; conversationId: string; mimeType: string; name: string | null; bytes: Uint8Array };
  }
}

export const MAX_FILE_BYTES = 25 * 1024 * 1024;

/** A file belongs to its conversation: whoever may read that may read this. */
export interface StoredFile {
  conversationId: string;
  mimeType: string;
  name: string | null;
  bytes: Uint8Array;
}

/** Files are rows, so that every process reaches them and a backup holds them. */
export async function storeFile(tx: Tx, file: StoredFile): Promise<string> {
  return (await tx.insertInto('files').values(file).returning('id').executeTakeFirstOrThrow()).id;
}

export function getFile(tx: Tx, id: string): Promise<StoredFile | undefined> {
  return tx
    .selectFrom('files')
    .select(['conversationId', 'mimeType', 'name', 'bytes'])
    .where('id', '=', id)
    .executeTakeFirst();
}

export async function deleteFiles(tx: Tx, attachments: Attachment[]): Promise<void> {
  const ids = attachments.flatMap(({ fileId }) => fileId ?? []);
  if (ids.length > 0) await tx.deleteFrom('files').where('id', 'in', ids).execute();
}
