import type { Generated } from 'kysely';
import { ConsultantSettings } from '../../contract/lead.ts';
import type { Tx } from '../../platform/database/database.ts';
import { type Json, toJson } from '../../platform/database/tables.ts';
import { type Actor, audit } from '../audit/audit.ts';
import type { Patch } from '../workspaces/patch.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    consultants: {
      id: Generated<string>;
      key: string;
      enabled: boolean;
      settings: Json<ConsultantSettings>;
      turn: Generated<number>;
    };
  }
}

export interface Consultant extends ConsultantSettings {
  id: string;
  key: string;
}

/** Those in the directory, from the one who has waited longest for a lead. */
export async function listConsultants(tx: Tx): Promise<Consultant[]> {
  const listed = tx.selectFrom('consultants').selectAll().where('enabled', '=', true);
  const rows = await listed.orderBy('turn').orderBy('key').execute();
  return rows.map(({ id, key, settings }) => ({ id, key, ...settings }));
}

/** One who is switched off leaves the directory, and each of their leads is assigned anew when it is next graded. */
export async function saveConsultant(
  tx: Tx,
  actor: Actor,
  key: string,
  patch: Patch<ConsultantSettings & { enabled: boolean }>,
): Promise<void> {
  const current = await tx.selectFrom('consultants').selectAll().where('key', '=', key).forUpdate().executeTakeFirst();
  const { enabled = current?.enabled ?? true, ...changes } = patch;
  const row = { enabled, settings: toJson(ConsultantSettings.parse({ ...current?.settings, ...changes })) };
  await tx
    .insertInto('consultants')
    .values({ key, ...row })
    .onConflict((conflict) => conflict.constraint('consultants_workspace_id_key_key').doUpdateSet(row))
    .execute();
  await audit(tx, actor, current ? 'consultant.changed' : 'consultant.added', key, { fields: Object.keys(patch) });
  tx.signal('leads');
}
