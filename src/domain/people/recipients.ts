import type { Address } from '../../connectors/channel.ts';
import type { Tx } from '../../platform/database/database.ts';
import { bulkStep } from '../../platform/database/step.ts';
import { toJson } from '../../platform/database/tables.ts';

/** What the door remembers of one person on one channel. Times are in milliseconds. */
export interface Visitor {
  refusedAt?: number;
  cappedAt?: number;
  guessedAt?: number[];
  /** A member who is trying the agent as a customer would. */
  asCustomer?: boolean;
  matter?: { id: string; usedAt: number; announce?: boolean };
  /** They have been asked which matter. These receipts hold the questions that wait for it. */
  choosing?: { askedAt: number; held: string[] };
}

interface Recipient {
  personId: string;
  channelId: string;
}

const meet = bulkStep<Recipient & { workspaceId: string; address: Address; at: number }, Visitor>(
  'meet_recipients',
  'incoming',
);

/** Notes that they have written, and holds off their other messages until the transaction ends. */
export async function meetRecipient(
  tx: Tx,
  { personId, channelId }: Recipient,
  address: Address,
  at: number,
): Promise<Visitor> {
  const [visitor] = await meet(tx, [{ workspaceId: tx.workspaceId, personId, channelId, address, at }]);
  return visitor ?? {};
}

export async function rememberVisitor(tx: Tx, { personId, channelId }: Recipient, visitor: Visitor): Promise<void> {
  await tx
    .updateTable('recipients')
    .set({ visitor: toJson(visitor) })
    .where((row) => row.and({ personId, channelId }))
    .execute();
}

export async function countMessagesSince(tx: Tx, { personId, channelId }: Recipient, since: number): Promise<number> {
  const { count } = await tx
    .selectFrom('messages')
    .innerJoin('conversations', 'conversations.id', 'conversationId')
    .select(tx.fn.countAll<number>().as('count'))
    .where((row) => row.and({ personId, channelId, mode: 'member', author: 'person' }))
    .where('at', '>=', new Date(since))
    .executeTakeFirstOrThrow();
  return count;
}

/** Gives whether that was a change. Events can come out of order, so only a later one undoes an opt-out. */
export async function setOptedOut(tx: Tx, personId: string, optedOut: boolean, at: number): Promise<boolean> {
  const person = tx.selectFrom('people').select('optedOutAt').where('id', '=', personId).forNoKeyUpdate();
  const since = (await person.executeTakeFirst())?.optedOutAt;
  if (since && since.getTime() > at) return false;
  await tx
    .updateTable('people')
    .set({ optedOutAt: optedOut ? new Date(at) : null })
    .where('id', '=', personId)
    .execute();
  return optedOut !== Boolean(since);
}
