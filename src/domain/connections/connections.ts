import { type Generated, sql } from 'kysely';
import type { z } from 'zod';
import type { Tx } from '../../platform/database/database.ts';
import type { Json } from '../../platform/database/tables.ts';
import type { Vault } from '../../platform/vault.ts';
import { type Actor, audit } from '../audit/audit.ts';
import type { Patch } from '../workspaces/patch.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';
import { amendConnection, seal, unseal } from './secrets.ts';

/** The columns that models, tools and webhooks share. */
export interface ConnectionRow<Settings> {
  id: Generated<string>;
  key: string;
  enabled: boolean;
  settings: Json<Settings>;
  secrets: string;
}

/** A way to an outside service, which an operator sets up under a key. */
export interface Connection<Settings> {
  id: string;
  key: string;
  enabled: boolean;
  /** With its secrets. */
  settings: Settings;
}

type ConnectionPatch<Settings> = Patch<Settings & { enabled: boolean }>;

/** The reading and writing of one kind of connection. Its table is the plural of its noun. */
export function connectionsOf<Settings extends object>(
  noun: 'model' | 'tool' | 'webhook',
  schema: z.ZodType<Settings>,
) {
  const table = sql.table(`${noun}s`);

  async function list(tx: Tx, vault: Vault): Promise<Connection<Settings>[]> {
    const stored = sql<Connection<Settings> & { secrets: string }>`select * from ${table} order by key`;
    const { rows } = await stored.execute(tx);
    return rows.map(({ id, key, enabled, ...row }) => ({ id, key, enabled, settings: unseal(tx, vault, row) }));
  }

  async function save(tx: Tx, vault: Vault, actor: Actor, key: string, patch: ConnectionPatch<Settings>) {
    await reviseSettings(tx);
    const current = (await list(tx, vault)).find((connection) => connection.key === key);
    const { enabled = current?.enabled ?? true, ...changes } = patch;
    const { settings, secrets } = seal(tx, vault, schema.parse(amendConnection(current?.settings ?? {}, changes)));
    await sql`
      insert into ${table} (key, enabled, settings, secrets) values (${key}, ${enabled}, ${settings}, ${secrets})
      on conflict (workspace_id, key) do update
      set enabled = excluded.enabled, settings = excluded.settings, secrets = excluded.secrets`.execute(tx);
    await audit(tx, actor, `${noun}.${current ? 'changed' : 'added'}`, key, { fields: Object.keys(patch) });
  }

  return { list, save };
}
