import type { Tx } from '../../platform/database/database.ts';
import { type Json, toJson } from '../../platform/database/tables.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    receipts: {
      channelId: string;
      externalId: string;
      messageId: string | null;
      held: Json<unknown> | null;
      receivedAt: Date;
    };
  }
}

/** Returns false for an item that has come before. `held` is what cannot be acted on yet. */
export async function takeReceipt(tx: Tx, channelId: string, externalId: string, now: number, held?: object) {
  const taken = await tx
    .insertInto('receipts')
    .values({ channelId, externalId, receivedAt: new Date(now), held: held && toJson(held) })
    .onConflict((conflict) => conflict.doNothing())
    .returning('externalId')
    .executeTakeFirst();
  return taken !== undefined;
}

export function heldUnder(tx: Tx, externalId: string): Promise<{ channelId: string; held: unknown }[]> {
  return tx.selectFrom('receipts').select(['channelId', 'held']).where('externalId', '=', externalId).execute();
}

export async function pruneReceipts(tx: Tx, before: number): Promise<void> {
  await tx.deleteFrom('receipts').where('receivedAt', '<', new Date(before)).execute();
}

/** Notes what became of an item whose receipt has been taken. */
export async function fillReceipt(
  tx: Tx,
  channelId: string,
  externalId: string,
  fate: { messageId?: string; held?: object },
) {
  await tx
    .updateTable('receipts')
    .set({ messageId: fate.messageId, held: fate.held && toJson(fate.held) })
    .where((receipt) => receipt.and({ channelId, externalId }))
    .execute();
}

/** Gives back the receipts of items that have not become messages, so that they can. */
export async function returnReceipts(tx: Tx, channelId: string, externalIds: string[]): Promise<void> {
  await tx
    .deleteFrom('receipts')
    .where('channelId', '=', channelId)
    .where('externalId', 'in', ['', ...externalIds])
    .where('messageId', 'is', null)
    .execute();
}

/** Gives what these receipts hold, oldest first, and drops them, so that it can be admitted anew. */
export async function releaseHeld(tx: Tx, channelId: string, externalIds: string[]): Promise<unknown[]> {
  if (externalIds.length === 0) return [];
  const released = await tx
    .deleteFrom('receipts')
    .where('channelId', '=', channelId)
    .where('externalId', 'in', externalIds)
    .where('held', 'is not', null)
    .returningAll()
    .execute();
  return released.sort((a, b) => a.receivedAt.getTime() - b.receivedAt.getTime()).map(({ held }) => held);
}
