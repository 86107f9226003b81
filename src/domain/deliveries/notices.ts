import { sql } from 'kysely';
import type { Part } from '../../contract/message.ts';
import type { Tx } from '../../platform/database/database.ts';
import { toJson } from '../../platform/database/tables.ts';
import { newId } from '../../platform/ids.ts';
import type { Lane } from './deliveries.ts';

/** A refusal or a menu: it crosses the channel, and is in no transcript. */
export async function addNotice(tx: Tx, { personId, channelId }: Lane, parts: Part[], now: number): Promise<void> {
  const common = { personId, channelId, kind: 'notice', dueAt: new Date(now), createdAt: new Date(now) } as const;
  for (const part of parts) {
    await tx
      .insertInto('deliveries')
      .values({ ...common, id: newId(), part: toJson(part) })
      .execute();
  }
}

/** Something else crosses in place of a claimed delivery and of the parts after it. */
export async function substitute(tx: Tx, id: string, part: Part, kind: 'teaser' | 'nudge'): Promise<string | null> {
  const { personId, messageId } = await tx
    .updateTable('deliveries')
    .set({ part: toJson(part), kind })
    .where('id', '=', id)
    .returning(['personId', 'messageId'])
    .executeTakeFirstOrThrow();
  await tx
    .deleteFrom('deliveries')
    .where((row) => row.and({ personId, messageId, state: 'queued' }))
    .execute();
  return messageId;
}

/** Puts a claimed delivery back, untried. */
export async function postpone(tx: Tx, id: string, until: number): Promise<void> {
  await tx
    .updateTable('deliveries')
    .set({ state: 'queued', tries: sql`tries - 1`, dueAt: new Date(until) })
    .where((row) => row.and({ id, state: 'sending' }))
    .execute();
}
