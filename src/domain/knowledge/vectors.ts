import { sql } from 'kysely';
import { chunks } from '../../platform/chunks.ts';
import type { Tx } from '../../platform/database/database.ts';
import { fromBytes, toBytes } from '../../platform/search/vectors.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    passageVectors: { documentId: string; position: number; vector: Uint8Array };
  }
}

/** A vector for each passage of one edition of a document. */
export interface Embedded {
  id: string;
  edition: number;
  vectors: Float32Array[];
}

const ROWS_PER_STATEMENT = 200;

/** The IDs of some documents that are switched on and have no vectors of this model. */
export async function findUnembedded(tx: Tx, model: string, limit: number): Promise<string[]> {
  const found = await tx
    .selectFrom('documents')
    .select('id')
    .where('enabled', '=', true)
    .where('embeddedWith', 'is distinct from', model)
    .limit(limit)
    .execute();
  return found.map(({ id }) => id);
}

/** Leaves out the documents that were edited or deleted while their vectors were made. */
export async function saveVectors(tx: Tx, model: string, documents: Embedded[]): Promise<void> {
  await reviseSettings(tx);
  const marked = await tx
    .updateTable('documents')
    .set({ embeddedWith: model })
    .where(({ or, and }) => or(documents.map(({ id, edition }) => and({ id, edition }))))
    .returning('id')
    .execute();
  const ids = marked.map(({ id }) => id);
  await tx.deleteFrom('passageVectors').where('documentId', '=', sql<string>`any(${ids})`).execute();

  const rows = documents
    .filter(({ id }) => ids.includes(id))
    .flatMap(({ id, vectors }) =>
      vectors.map((vector, position) => ({ documentId: id, position, vector: toBytes(vector) })),
    );
  for (const some of chunks(rows, ROWS_PER_STATEMENT)) await tx.insertInto('passageVectors').values(some).execute();
}

export async function loadVectors(tx: Tx, model: string, documentIds: string[]) {
  const rows = await tx
    .selectFrom('passageVectors')
    .innerJoin('documents', 'documents.id', 'documentId')
    .select(['documentId', 'position', 'vector'])
    .where('documentId', '=', sql<string>`any(${documentIds})`)
    .where('embeddedWith', '=', model)
    .execute();
  return rows.map((row) => ({ ...row, vector: fromBytes(row.vector) }));
}
