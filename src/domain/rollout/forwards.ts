import type { Generated } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';
import { isId } from '../../platform/ids.ts';
import type { Queue } from '../../platform/queue.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    forwards: {
      id: Generated<string>;
      channelId: string;
      lane: string;
      position: Generated<string>;
      body: string;
      tries: Generated<number>;
      receivedAt: Date;
      wokenAt: Date | null;
    };
  }
}

export async function addForward(
  tx: Tx,
  queue: Queue,
  forward: { channelId: string; lane: string; body: string },
  now: number,
): Promise<void> {
  await tx.lock(forward.lane);
  await tx
    .insertInto('forwards')
    .values({ ...forward, receivedAt: new Date(now) })
    .execute();
  await wakeLane(tx, queue, forward.lane, now);
}

export const getForward = (tx: Tx, id: string) =>
  tx.selectFrom('forwards').selectAll().where('id', '=', id).executeTakeFirst();

export type Forward = NonNullable<Awaited<ReturnType<typeof getForward>>>;

/** Nothing of it is kept, and the next of its lane goes. */
export async function finishForward(tx: Tx, queue: Queue, { id, lane }: Forward, now: number): Promise<void> {
  await tx.lock(lane);
  await tx.deleteFrom('forwards').where('id', '=', id).execute();
  await wakeLane(tx, queue, lane, now);
}

export async function retryForward(tx: Tx, queue: Queue, { id, tries }: Forward, now: number, delayMs: number) {
  await tx
    .updateTable('forwards')
    .set({ tries: tries + 1, wokenAt: new Date(now) })
    .where('id', '=', id)
    .execute();
  await queue.add(tx, 'forward', [{ workspaceId: tx.workspaceId, id, delayMs }]);
}

/** Rows are the truth: a lane whose job was lost gets another. */
export async function wakeStrandedForwards(tx: Tx, queue: Queue, now: number, lostAfterMs: number): Promise<void> {
  const stranded = tx.updateTable('forwards').where('wokenAt', '<', new Date(now - lostAfterMs));
  await queueJobs(tx, queue, await stranded.set('wokenAt', new Date(now)).returning('id').execute());
}

async function wakeLane(tx: Tx, queue: Queue, lane: string, now: number): Promise<void> {
  const first = tx.selectFrom('forwards').select('id').where('lane', '=', lane).orderBy('position').limit(1);
  const asleep = tx.updateTable('forwards').where('id', '=', first).where('wokenAt', 'is', null);
  await queueJobs(tx, queue, await asleep.set('wokenAt', new Date(now)).returning('id').execute());
}

function queueJobs(tx: Tx, queue: Queue, forwards: { id: string }[]): Promise<void> {
  const jobs = forwards.map(({ id }) => ({ workspaceId: tx.workspaceId, id }));
  return queue.add(tx, 'forward', jobs);
}

export async function countForwards(tx: Tx, channelId: string): Promise<number> {
  const { waiting } = await tx
    .selectFrom('forwards')
    .select(({ fn }) => fn.countAll().as('waiting'))
    .where('channelId', '=', channelId)
    .executeTakeFirstOrThrow();
  return Number(waiting);
}

export async function isOwnSend(tx: Tx, channelId: string, send: { externalId: string; deliveryId?: string }) {
  const deliveries = tx.selectFrom('deliveries').select('id').where('channelId', '=', channelId);
  const matching = isId(send.deliveryId)
    ? deliveries.where('id', '=', send.deliveryId as string)
    : deliveries.where('externalId', '=', send.externalId);
  return (await matching.executeTakeFirst()) !== undefined;
}
