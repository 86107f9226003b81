import { type Generated, type Selectable, sql } from 'kysely';
import type { Destination, Import } from '../../contract/api/knowledge.ts';
import type { Audience } from '../../contract/knowledge.ts';
import type { Tx } from '../../platform/database/database.ts';
import { type Json, type Tables, toJson } from '../../platform/database/tables.ts';
import { Refusal } from '../../platform/errors.ts';
import { getDocument } from './documents.ts';
import { type Editor, requireKeeper } from './readers.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    imports: {
      id: Generated<string>;
      memberId: string;
      source: string;
      mimeType: string | null;
      /** Null for a page, and once a file has been read. */
      bytes: Uint8Array | null;
      category: string;
      audience: Audience;
      matter: string | null;
      restricted: boolean;
      documentId: string | null;
      state: Generated<Import['state']>;
      progress: Generated<number>;
      warnings: Json<string[]>;
      reason: string | null;
      createdAt: Generated<Date>;
    };
  }
}

export type WaitingImport = Selectable<Tables['imports']>;

/** A file's name with its content, or a page's address. */
export type Source = { source: string; bytes?: Uint8Array; mimeType?: string };

const MAX_WAITING = 100;
const MAX_LISTED = 200;
const SHOWN = ['id', 'source', 'state', 'progress', 'warnings', 'reason', 'documentId'] as const;

export async function addImport(
  tx: Tx,
  editor: Editor,
  { replaces, ...fields }: Source & Destination,
): Promise<Import> {
  const { memberId, reader } = editor;
  requireKeeper(editor, (replaces ? await getDocument(tx, reader, replaces) : fields).matter);
  const waiting = await tx.selectFrom('imports').select('id').where('state', '=', 'reading').execute();
  if (waiting.length >= MAX_WAITING) {
    throw new Refusal(`${MAX_WAITING} imports are waiting already. Add more when they have been read.`, 'too-many');
  }
  await tx.deleteFrom('imports').where('createdAt', '<', sql<Date>`now() - interval '7 days'`).execute();
  tx.signal('knowledge');
  return tx
    .insertInto('imports')
    .values({ ...fields, memberId, documentId: replaces, warnings: '[]' })
    .returning(SHOWN)
    .executeTakeFirstOrThrow();
}

/** Only one's own: a file's name can say as much as its document. */
export function listImports(tx: Tx, memberId: string): Promise<Import[]> {
  return tx
    .selectFrom('imports')
    .select(SHOWN)
    .where('memberId', '=', memberId)
    .orderBy('createdAt', 'desc')
    .limit(MAX_LISTED)
    .execute();
}

export async function clearImports(tx: Tx, memberId: string): Promise<void> {
  await tx.deleteFrom('imports').where('memberId', '=', memberId).where('state', '!=', 'reading').execute();
}

export function findWaitingImport(tx: Tx, id: string): Promise<WaitingImport | undefined> {
  return tx.selectFrom('imports').selectAll().where('id', '=', id).where('state', '=', 'reading').executeTakeFirst();
}

/** False if it has ended already, or has gone with the document that it was to replace. */
export async function updateImport(tx: Tx, id: string, { warnings, ...patch }: Partial<Import>): Promise<boolean> {
  const updated = await tx
    .updateTable('imports')
    .set({ ...patch, warnings: warnings && toJson(warnings), ...(patch.state && { bytes: null }) })
    .where('id', '=', id)
    .where('state', '=', 'reading')
    .returning('id')
    .execute();
  tx.signal('knowledge');
  return updated.length > 0;
}
