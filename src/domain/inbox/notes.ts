import type { Tx } from '../../platform/database/database.ts';
import { newId } from '../../platform/ids.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    notes: { id: string; conversationId: string; memberId: string | null; text: string; at: Date };
  }
}

/** A note is for colleagues. It takes nothing over, and leaves a draft in flight alone. */
export async function addNote(tx: Tx, memberId: string, conversationId: string, text: string, now: number) {
  await tx
    .insertInto('notes')
    .values({ id: newId(), conversationId, memberId, text, at: new Date(now) })
    .execute();
  tx.signal('conversation', conversationId);
}
