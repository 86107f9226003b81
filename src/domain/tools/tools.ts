import type { Generated } from 'kysely';
import { BUILT_IN_TOOLS } from '../../contract/agent.ts';
import { ToolSettings } from '../../contract/tool.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Json } from '../../platform/database/tables.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Vault } from '../../platform/vault.ts';
import { type Actor, audit } from '../audit/audit.ts';
import type { Patch } from '../workspaces/patch.ts';
import { amendConnection, seal, unseal } from '../workspaces/secrets.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    tools: { id: Generated<string>; key: string; enabled: boolean; settings: Json<ToolSettings>; secrets: string };
  }
}

export interface ToolConnection {
  key: string;
  enabled: boolean;
  /** With its secret headers. */
  settings: ToolSettings;
}

export async function listTools(tx: Tx, vault: Vault): Promise<ToolConnection[]> {
  const rows = await tx.selectFrom('tools').selectAll().orderBy('key').execute();
  return rows.map((row) => ({ key: row.key, enabled: row.enabled, settings: unseal(tx, vault, row) }));
}

export async function saveTool(
  tx: Tx,
  vault: Vault,
  actor: Actor,
  key: string,
  patch: Patch<ToolSettings & { enabled: boolean }>,
): Promise<void> {
  if (BUILT_IN_TOOLS.includes(key)) throw new Refusal(`"${key}" is a built-in tool. Give yours another key.`);
  await reviseSettings(tx);
  const current = (await listTools(tx, vault)).find((tool) => tool.key === key);
  const { enabled = current?.enabled ?? true, ...changes } = patch;
  const row = { enabled, ...seal(tx, vault, ToolSettings.parse(amendConnection(current?.settings ?? {}, changes))) };
  if (current) await tx.updateTable('tools').set(row).where('key', '=', key).execute();
  else
    await tx
      .insertInto('tools')
      .values({ key, ...row })
      .execute();
  await audit(tx, actor, current ? 'tool.changed' : 'tool.added', key, { fields: Object.keys(patch) });
}
