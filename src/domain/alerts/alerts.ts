import type { Generated } from 'kysely';
import type { AlertKind } from '../../contract/alert.ts';
import type { Tx } from '../../platform/database/database.ts';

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
  if (raised) tx.signal('alerts', raised.id);
  return raised !== undefined;
}

export async function resolveAlert(tx: Tx, kind: AlertKind, subject: string): Promise<void> {
  await tx
    .updateTable('alerts')
    .set({ resolvedAt: new Date() })
    .where((alert) => alert.and({ kind, subject }))
    .where('resolvedAt', 'is', null)
    .execute();
  tx.signal('alerts');
}

export async function subjectsOfOpenAlerts(tx: Tx, kind: AlertKind): Promise<string[]> {
  const open = tx.selectFrom('alerts').select('subject').where('kind', '=', kind).where('resolvedAt', 'is', null);
  return (await open.execute()).map((alert) => alert.subject);
}
