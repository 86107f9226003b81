import { type Generated, sql } from 'kysely';
import type { DestinationKind } from '../../contract/alert.ts';
import { HOUR, MINUTE, SECOND } from '../../platform/clock.ts';
import type { Tx } from '../../platform/database/database.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    /** An alert that has yet to reach a destination. */
    alertNotices: {
      id: Generated<string>;
      alertId: string;
      destination: DestinationKind;
      tries: Generated<number>;
      dueAt: Generated<Date>;
    };
  }
}

const WAITS_BETWEEN_TRIES = [10 * SECOND, MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR, 12 * HOUR];
/** If its job is lost, a notice falls due again after this. */
const CLAIM_MS = 10 * MINUTE;

export async function addNotices(tx: Tx, alertId: string): Promise<void> {
  await sql`insert into alert_notices (alert_id, destination)
    select ${alertId}::uuid, kind from alert_destinations for key share`.execute(tx);
}

export async function claimDueNotices(tx: Tx, now: number): Promise<string[]> {
  const claimed = await tx
    .updateTable('alertNotices')
    .set({ dueAt: new Date(now + CLAIM_MS) })
    .where('dueAt', '<=', new Date(now))
    .returning('id')
    .execute();
  return claimed.map(({ id }) => id);
}

export function findNotice(tx: Tx, id: string) {
  return tx
    .selectFrom('alertNotices')
    .innerJoin('alerts', 'alerts.id', 'alertId')
    .select(['destination', 'tries', 'kind', 'subject', 'text', 'raisedAt', 'resolvedAt'])
    .where('alertNotices.id', '=', id)
    .executeTakeFirst();
}

export async function dropNotice(tx: Tx, id: string): Promise<void> {
  await tx.deleteFrom('alertNotices').where('id', '=', id).execute();
}

/** After the last try it is dropped, and the alert is only in the console. */
export async function retryNotice(
  tx: Tx,
  id: string,
  earlierTries: number,
  now: number,
  retryAfterMs = 0,
): Promise<void> {
  const wait = WAITS_BETWEEN_TRIES[earlierTries];
  if (wait === undefined) return dropNotice(tx, id);
  await tx
    .updateTable('alertNotices')
    .set({ tries: earlierTries + 1, dueAt: new Date(now + Math.max(wait, retryAfterMs)) })
    .where('id', '=', id)
    .execute();
}
