import { type Generated, sql } from 'kysely';
import { WorkspaceSettings } from '../../contract/workspace.ts';
import type { SharedTx, Tx } from '../../platform/database/database.ts';
import { type Json, toJson } from '../../platform/database/tables.ts';
import { newId } from '../../platform/ids.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { findWorkspaceId, setEntries } from './directory.ts';
import type { Patch } from './patch.ts';

/** For each entry of the workspace file, a digest of each of its fields. */
export type Applied = Record<string, Record<string, string>>;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    workspaces: {
      id: Generated<string>;
      slug: string;
      settings: Json<WorkspaceSettings>;
      revision: Generated<number>;
      applied: Json<Applied>;
      suspended: Generated<boolean>;
      createdAt: Generated<Date>;
    };
  }
}

export interface Workspace extends WorkspaceSettings {
  id: string;
  slug: string;
  name: string;
  revision: number;
  suspended: boolean;
}

/** Enters the workspace with this slug, which is created if there is none. */
export async function enterOrCreateWorkspace(shared: SharedTx, slug: string): Promise<Tx> {
  await shared.lock(`workspace ${slug}`);
  const id = await findWorkspaceId(shared, 'slug', slug);
  const tx = await shared.enter(id ?? newId());
  if (id) return tx;
  await tx.insertInto('workspaces').values({ slug, settings: '{}', applied: '{}' }).execute();
  await setEntries(tx, 'slug', [slug]);
  return tx;
}

export async function getWorkspace(tx: Tx): Promise<Workspace> {
  const { settings, ...row } = await tx
    .selectFrom('workspaces')
    .select(['id', 'slug', 'settings', 'revision', 'suspended'])
    .executeTakeFirstOrThrow();
  return { ...row, ...WorkspaceSettings.parse(settings), name: settings.name ?? row.slug };
}

export async function saveWorkspace(tx: Tx, actor: Actor, patch: Patch<WorkspaceSettings>): Promise<void> {
  await reviseSettings(tx);
  const { slug, settings } = await tx.selectFrom('workspaces').select(['slug', 'settings']).executeTakeFirstOrThrow();
  await tx
    .updateTable('workspaces')
    .set({ settings: toJson(WorkspaceSettings.parse({ ...settings, ...patch })) })
    .execute();
  await audit(tx, actor, 'workspace.changed', slug, { fields: Object.keys(patch) });
}

/** Call before changing anything that processes keep a copy of. It also makes such changes wait for each other. */
export async function reviseSettings(tx: Tx): Promise<void> {
  await tx.updateTable('workspaces').set({ revision: sql`revision + 1` }).execute();
  tx.signal('settings');
}
