import { type Generated, sql } from 'kysely';
import { ALERT_TITLES, type AlertKind } from '../../contract/alert.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';
import { addNotices } from './notices.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    alerts: {
      id: Generated<string>;
      kind: AlertKind;
      subject: string;
      text: string;
      raisedAt: Generated<Date>;
      resolvedAt: Date | null;
    };
  }
}

export interface Alert {
  kind: AlertKind;
  /** The key or ID of what it is about. */
  subject: string;
  /** For operators. It never holds what a person wrote. */
  text: string;
}

/** Trouble that goes on is one alert until it is resolved. Returns whether this one is new. */
export async function raiseAlert(tx: Tx, alert: Alert): Promise<boolean> {
  const raised = await tx
    .insertInto('alerts')
    .values(alert)
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  if (!raised) return false;
  await addNotices(tx, raised.id);
  tx.signal('alerts', raised.id);
  return true;
}

export async function resolveAlert(tx: Tx, kind: AlertKind, subject: string): Promise<void> {
  const resolved = await tx
    .updateTable('alerts')
    .set({ resolvedAt: new Date() })
    .where((alert) => alert.and({ kind, subject }))
    .where('resolvedAt', 'is', null)
    .returning('id')
    .executeTakeFirst();
  if (resolved) tx.signal('alerts');
}

/** For when two conversations become one. Where both have an open alert of a kind, one is enough. */
export async function moveAlerts(tx: Tx, from: string, into: string): Promise<void> {
  await sql`
    update alerts moved set subject = ${into}, resolved_at = coalesce(resolved_at, (
      select now() from alerts where kind = moved.kind and subject = ${into} and resolved_at is null))
    where subject = ${from}`.execute(tx);
}

export async function subjectsOfOpenAlerts(tx: Tx, kind: AlertKind): Promise<string[]> {
  const open = tx.selectFrom('alerts').select('subject').where('kind', '=', kind).where('resolvedAt', 'is', null);
  return (await open.execute()).map((alert) => alert.subject);
}

/** If the trouble happens again, that is a new alert. */
export async function dismissAlert(tx: Tx, actor: Actor, id: string): Promise<void> {
  const alert = await tx.selectFrom('alerts').selectAll().where('id', '=', id).executeTakeFirst();
  if (!alert) throw new Refusal('There is no such alert.', 'not-found');
  if (alert.resolvedAt) return;
  // Each process keeps a copy of which models are failing.
  if (alert.kind === 'model-failing') await reviseSettings(tx);
  await resolveAlert(tx, alert.kind, alert.subject);
  await audit(tx, actor, 'alert.dismissed', ALERT_TITLES[alert.kind]);
}

/** Newest first, from just after the alert with the ID `after`. */
export function listAlerts(tx: Tx, { open, after, limit }: { open: boolean; after?: string; limit: number }) {
  return tx
    .selectFrom('alerts')
    .selectAll()
    .where('resolvedAt', open ? 'is' : 'is not', null)
    .where(
      sql<boolean>`(${!after} or (raised_at, id) < (select raised_at, id from alerts where id = ${after ?? null}))`,
    )
    .orderBy('raisedAt', 'desc')
    .orderBy('id', 'desc')
    .limit(limit)
    .execute();
}
