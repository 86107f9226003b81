import type { Generated } from 'kysely';
import { ModelSettings } from '../../contract/model.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Json } from '../../platform/database/tables.ts';
import type { Vault } from '../../platform/vault.ts';
import { type Actor, audit } from '../audit/audit.ts';
import type { Patch } from '../workspaces/patch.ts';
import { amendConnection, seal, unseal } from '../workspaces/secrets.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    models: { id: Generated<string>; key: string; enabled: boolean; settings: Json<ModelSettings>; secrets: string };
  }
}

export interface ModelConnection {
  key: string;
  enabled: boolean;
  /** With its secrets. */
  settings: ModelSettings;
}

export async function listModels(tx: Tx, vault: Vault): Promise<ModelConnection[]> {
  const rows = await tx.selectFrom('models').selectAll().orderBy('key').execute();
  return rows.map((row) => ({ key: row.key, enabled: row.enabled, settings: unseal(tx, vault, row) }));
}

export async function saveModel(
  tx: Tx,
  vault: Vault,
  actor: Actor,
  key: string,
  patch: Patch<ModelSettings & { enabled: boolean }>,
): Promise<void> {
  await reviseSettings(tx);
  const current = (await listModels(tx, vault)).find((model) => model.key === key);
  const { enabled = current?.enabled ?? true, ...changes } = patch;
  const row = { enabled, ...seal(tx, vault, ModelSettings.parse(amendConnection(current?.settings ?? {}, changes))) };
  if (current) await tx.updateTable('models').set(row).where('key', '=', key).execute();
  else
    await tx
      .insertInto('models')
      .values({ key, ...row })
      .execute();
  await audit(tx, actor, current ? 'model.changed' : 'model.added', key, { fields: Object.keys(patch) });
}
