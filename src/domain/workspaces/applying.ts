import type { Tx } from '../../platform/database/database.ts';
import { toJson } from '../../platform/database/tables.ts';
import type { Vault } from '../../platform/vault.ts';
import type { Actor } from '../audit/audit.ts';
import { addressOf, destination, secretsOf } from '../connections/secrets.ts';
import type { Patch } from './patch.ts';
import type { Applied } from './workspaces.ts';

export type Save<Entry> = (key: string, patch: Patch<Entry & { enabled: boolean }>) => Promise<void>;

/** One application of a workspace file, which knows what the last one wrote. */
export interface Applying {
  tx: Tx;
  vault: Vault;
  actor: Actor;
  /** Saves the fields that have changed in each entry, and switches off the entries that were dropped. */
  section<Entry extends object>(name: string, entries: Record<string, Entry>, save: Save<Entry>): Promise<void>;
  /** Remembers this application, and says what it changed. */
  finish(): Promise<string[]>;
}

export async function startApplying(tx: Tx, vault: Vault, actor: Actor): Promise<Applying> {
  const { applied: before } = await tx.selectFrom('workspaces').select('applied').executeTakeFirstOrThrow();
  const applied: Applied = {};
  const changes: string[] = [];

  async function section<Entry extends object>(name: string, entries: Record<string, Entry>, save: Save<Entry>) {
    for (const path of Object.keys(before).filter((path) => path.startsWith(`${name}/`))) {
      const key = path.slice(name.length + 1);
      if (Object.hasOwn(entries, key)) continue;
      await save(key, { enabled: false } as Parameters<typeof save>[1]);
      changes.push(`${path} switched off`);
    }
    for (const [key, entry] of Object.entries(entries)) {
      const path = `${name}/${key}`;
      applied[path] = digestFields(vault, entry);
      const patch = before[path] ? changedFields(entry, before[path], applied[path]) : { ...entry, enabled: true };
      if (Object.keys(patch).length === 0) continue;
      await save(key, patch as Parameters<typeof save>[1]);
      changes.push(`${path} ${before[path] ? 'changed' : 'added'}`);
    }
  }

  async function finish(): Promise<string[]> {
    if (changes.length > 0) {
      await tx
        .updateTable('workspaces')
        .set({ applied: toJson(applied) })
        .execute();
    }
    return changes;
  }

  return { tx, vault, actor, section, finish };
}

/** A new host clears a connection's secrets, so with a new host the file's secrets count as changed too. */
function digestFields(vault: Vault, entry: object): Record<string, string> {
  const secrets = secretsOf(entry);
  const digest = (field: string, value: unknown) =>
    vault.digest(JSON.stringify([value, field in secrets && destination(entry)]));
  const given = Object.entries(entry).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([field, value]) => [field, digest(field, value)]));
}

function changedFields(entry: object, before: Record<string, string>, now: Record<string, string>): object {
  const changed = Object.keys({ ...before, ...now }).filter((field) => before[field] !== now[field]);
  const patch = Object.fromEntries(changed.map((field) => [field, entry[field as keyof typeof entry]]));
  // The host may have been edited in the console, and the file's secret is meant for the file's host.
  const secrets = secretsOf(entry);
  return changed.some((field) => field in secrets) && Object.keys(addressOf(entry)).length > 0
    ? { ...patch, ...secrets, ...addressOf(entry) }
    : patch;
}
