import { sql } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';

/** The present flags of every document, by ID. */
export type DocumentFlags = Map<string, { restricted: boolean; matterId: string | null }>;

export async function loadDocumentFlags(tx: Tx): Promise<DocumentFlags> {
  const { rows } = await sql<{ id: string; restricted: boolean; matterId: string | null }>`
    select id, restricted, matter_id from documents`.execute(tx);
  return new Map(rows.map(({ id, ...flags }) => [id, flags]));
}

export interface Setting {
  role: 'customer' | 'member';
  matterId?: string | null;
}

/** Restriction follows from where words came from, as those documents stand now, and never from the words. */
export function hasRestrictedSource(flags: DocumentFlags, { role, matterId }: Setting, sources: string[]): boolean {
  return sources.some((id) => {
    const document = flags.get(id);
    // A deleted one can no longer say what it was, but a customer was never given a restricted one.
    if (!document) return role === 'member';
    return document.restricted || (document.matterId !== null && document.matterId !== matterId);
  });
}
