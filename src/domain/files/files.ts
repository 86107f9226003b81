import type { Generated } from 'kysely';
import { type Attachment, kindOfFile } from '../../contract/message.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    files: StoredFile & { id: Generated<string>; unsentSince: Date | null };
  }
}

export const MAX_FILE_BYTES = 25 * 1024 * 1024;
const MOST_UNSENT = 30;

/** A file belongs to its conversation: whoever may read that may read this. */
interface StoredFile {
  conversationId: string;
  mimeType: string;
  name: string | null;
  bytes: Uint8Array;
}

/** Files are rows, so that every process reaches them and a backup holds them. */
export async function storeFile(tx: Tx, file: StoredFile & { unsentSince?: Date }): Promise<string> {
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

const noSuchFile = () => new Refusal('This conversation has no such file.', 'not-found');

/** A type is whatever its sender claimed. With parameters, a second type can hide behind a comma. */
function plainType(claimed: string): string {
  return claimed.toLowerCase().match(/^([\w.+-]{1,100}\/[\w.+-]{1,100})\s*(;|$)/)?.[1] ?? 'application/octet-stream';
}

/** A member's upload, for a message to carry. Gives its ID. */
export async function storeUpload(
  tx: Tx,
  conversationId: string,
  name: string,
  { bytes, type }: { bytes: Uint8Array; type: string },
): Promise<string> {
  if (bytes.length === 0) throw new Refusal(`The file "${name}" is empty.`);
  const unsent = tx.selectFrom('files').select('id').where('conversationId', '=', conversationId);
  if ((await unsent.where('unsentSince', 'is not', null).execute()).length >= MOST_UNSENT) {
    throw new Refusal(
      `${MOST_UNSENT} files were attached here and never sent. They are dropped after a day.`,
      'too-many',
    );
  }
  return storeFile(tx, { conversationId, name, mimeType: plainType(type), bytes, unsentSince: new Date() });
}

export async function dropUnsent(tx: Tx, before: number): Promise<void> {
  await tx.deleteFrom('files').where('unsentSince', '<', new Date(before)).execute();
}

export async function downloadOf(tx: Tx, conversationId: string, id: string) {
  const file = await getFile(tx, id);
  if (file?.conversationId !== conversationId) throw noSuchFile();
  return { name: file.name ?? 'file', type: plainType(file.mimeType), content: file.bytes };
}

/** Keeps uploads for the message that will carry them, which must be of their own conversation. */
export async function asAttachments(tx: Tx, conversationId: string, ids: string[]): Promise<Attachment[]> {
  if (ids.length === 0) return [];
  const files = await tx
    .updateTable('files')
    .set({ unsentSince: null })
    .where('conversationId', '=', conversationId)
    .where('id', 'in', ids)
    .returning(['id', 'mimeType', 'name'])
    .execute();
  return ids.map((fileId) => {
    const file = files.find(({ id }) => id === fileId.toLowerCase());
    if (!file) throw noSuchFile();
    return { kind: kindOfFile(file.mimeType), mimeType: file.mimeType, name: file.name ?? undefined, fileId: file.id };
  });
}
