import type { Generated, Kysely } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';
import type { Tables } from '../../platform/database/tables.ts';

export type DirectoryKind = 'slug' | 'api-key' | 'whatsapp-number' | 'whatsapp-account';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    directory: { kind: DirectoryKind; key: string; workspaceId: Generated<string> };
  }
}

export async function findWorkspaceId(on: Kysely<Tables>, kind: DirectoryKind, key: string) {
  const entry = on.selectFrom('directory').select('workspaceId').where('kind', '=', kind).where('key', '=', key);
  return (await entry.executeTakeFirst())?.workspaceId;
}

/** Oldest workspace first. */
export function listDirectory(
  on: Kysely<Tables>,
  kind: DirectoryKind,
): Promise<{ key: string; workspaceId: string }[]> {
  return on
    .selectFrom('directory')
    .select(['key', 'workspaceId'])
    .where('kind', '=', kind)
    .orderBy('workspaceId')
    .execute();
}

/** Makes these the workspace's only entries of their kind. */
export async function setEntries(tx: Tx, kind: DirectoryKind, keys: string[]): Promise<void> {
  await tx.lock(`directory ${tx.workspaceId}`);
  await tx.deleteFrom('directory').where('workspaceId', '=', tx.workspaceId).where('kind', '=', kind).execute();
  const entries = [...new Set(keys)].filter(Boolean).map((key) => ({ kind, key }));
  if (entries.length > 0) await tx.insertInto('directory').values(entries).execute();
}

/** Oldest first. */
export async function listWorkspaceIds(on: Kysely<Tables>): Promise<string[]> {
  return (await listDirectory(on, 'slug')).map(({ workspaceId }) => workspaceId);
}
