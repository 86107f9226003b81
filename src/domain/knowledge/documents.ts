import { type Generated, sql } from 'kysely';
import type { DocumentFields } from '../../contract/knowledge.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { mayRead, type Reader } from './readers.ts';

export interface Document extends DocumentFields {
  id: string;
  key: string;
  /** Moves with the title and the text. */
  edition: number;
  verifiedBy: string | null;
  verifiedAt: Date | null;
  /** The model that made this edition's vectors. */
  embeddedWith: string | null;
  updatedAt: Date;
}

export type DocumentRow = Omit<Document, 'matter'> & { matterId: string | null };
type StoredDocument = Document & DocumentRow;
export type DocumentHead = Omit<StoredDocument, 'text'>;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    documents: Omit<DocumentRow, 'id'> & { id: Generated<string> };
  }
}

const HEAD = [
  'id',
  'key',
  'title',
  'category',
  'edition',
  'enabled',
  'audience',
  'matterId',
  'restricted',
  'verifiedBy',
  'verifiedAt',
  'embeddedWith',
  'updatedAt',
] as const;

const selectHeads = (tx: Tx) =>
  tx
    .selectFrom('documents')
    .select(HEAD)
    .select(sql<string | null>`(select key from matters where id = documents.matter_id)`.as('matter'));

/** A document that the reader may not see is as missing as one that never was. */
export async function getDocument(tx: Tx, reader: Reader, id: string): Promise<Document> {
  const [document] = await loadDocuments(tx, 'id', [id]);
  if (!document || !mayRead(reader, document)) throw new Refusal('There is no such document.', 'not-found');
  return document;
}

/** Whoever may read them: for indexing and writing, never for showing. */
export function loadHeads(tx: Tx): Promise<DocumentHead[]> {
  return selectHeads(tx).execute();
}

/** Whoever may read them: for indexing and writing, never for showing. */
export function loadDocuments(tx: Tx, by: 'id' | 'key', values: string[]): Promise<StoredDocument[]> {
  return selectHeads(tx).select('text').where(by, '=', sql<string>`any(${values})`).execute();
}

export function measureDocuments(tx: Tx): Promise<{ count: number; bytes: number }> {
  return tx
    .selectFrom('documents')
    .select([tx.fn.countAll<number>().as('count'), sql<number>`coalesce(sum(octet_length(text)), 0)`.as('bytes')])
    .executeTakeFirstOrThrow();
}
