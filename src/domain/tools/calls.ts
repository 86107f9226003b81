import type { Tx } from '../../platform/database/database.ts';
import { type Json, toJson } from '../../platform/database/tables.ts';

/** A call that writes outside, from its proposal until a reply has taken it into the transcript. */
export interface OpenCall {
  id: string;
  name: string;
  input: unknown;
  /** One that is still `running` when a turn starts was cut off, and its outcome is unknown. */
  state: 'proposed' | 'running' | 'done' | 'failed' | 'unknown';
  result: string | null;
  /** Who may confirm it, in a thread that several people share. */
  speaker: string | null;
  at: number;
  /** The question that proposes it may not have reached the person. */
  unseen?: boolean;
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    openCalls: Omit<OpenCall, 'input' | 'at' | 'unseen'> & { conversationId: string; input: Json<unknown>; at: Date };
  }
}

export async function openCall(tx: Tx, conversationId: string, call: OpenCall): Promise<void> {
  const row = { ...call, conversationId, input: toJson(call.input), at: new Date(call.at) };
  await tx.insertInto('openCalls').values(row).execute();
}

/** True for exactly one caller, however often the person presses Yes. */
export async function startProposed(tx: Tx, id: string): Promise<boolean> {
  const proposed = tx
    .updateTable('openCalls')
    .set({ state: 'running' })
    .where((call) => call.and({ id, state: 'proposed' }));
  return (await proposed.returning('id').executeTakeFirst()) !== undefined;
}

export async function endCall(tx: Tx, id: string, state: OpenCall['state'], result: string): Promise<void> {
  await tx.updateTable('openCalls').set({ state, result }).where('id', '=', id).execute();
}

/** The reply that has just been committed holds them from now on. */
export async function closeCalls(tx: Tx, conversationId: string): Promise<void> {
  await tx.deleteFrom('openCalls').where('conversationId', '=', conversationId).execute();
}

export async function cancelProposals(tx: Tx, conversationId: string): Promise<void> {
  await tx
    .deleteFrom('openCalls')
    .where((call) => call.and({ conversationId, state: 'proposed' }))
    .execute();
}
