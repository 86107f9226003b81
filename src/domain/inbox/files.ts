import type { Attachment } from '../../contract/message.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { getFile, type StoredFile } from '../files/files.ts';

const noSuchFile = () => new Refusal('This conversation has no such file.', 'not-found');

/** A type is whatever its sender claimed. With parameters, a second type can hide behind a comma. */
export function plainType(claimed: string): string {
  return claimed.toLowerCase().match(/^([\w.+-]{1,100}\/[\w.+-]{1,100})\s*(;|$)/)?.[1] ?? 'application/octet-stream';
}

export async function fileOf(tx: Tx, conversationId: string, id: string): Promise<StoredFile> {
  const file = await getFile(tx, id);
  if (file?.conversationId !== conversationId) throw noSuchFile();
  return file;
}

/** A reply can carry only its own conversation's files. */
export async function attachmentsOf(tx: Tx, conversationId: string, ids: string[]): Promise<Attachment[]> {
  if (ids.length === 0) return [];
  const files = await tx
    .selectFrom('files')
    .select(['id', 'mimeType', 'name'])
    .where('conversationId', '=', conversationId)
    .where('id', 'in', ids)
    .execute();
  return ids.map((fileId) => {
    const file = files.find(({ id }) => id === fileId.toLowerCase());
    if (!file) throw noSuchFile();
    const kind = (['image', 'video', 'audio'] as const).find((each) => file.mimeType.startsWith(`${each}/`));
    return { kind: kind ?? 'document', mimeType: file.mimeType, name: file.name ?? undefined, fileId: file.id };
  });
}
