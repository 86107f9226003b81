import { phoneIdentity } from '../../connectors/whatsapp/identity.ts';
import type { FileDocument } from '../../contract/knowledge.ts';
import type { WorkspaceFile } from '../../contract/workspace-file.ts';
import type { SharedTx, Tx } from '../../platform/database/database.ts';
import { toJson } from '../../platform/database/tables.ts';
import type { Vault } from '../../platform/vault.ts';
import { saveAgent } from '../agents/agents.ts';
import type { Actor } from '../audit/audit.ts';
import { saveChannel } from '../channels/channels.ts';
import { applyDocuments } from '../knowledge/editing.ts';
import { setFileApiKey } from '../members/api-keys.ts';
import { saveMember } from '../members/members.ts';
import { saveModel } from '../models/models.ts';
import { setMemberPhone } from '../people/identities.ts';
import { saveTool } from '../tools/tools.ts';
import type { Patch } from './patch.ts';
import { addressOf, destination, secretsOf } from './secrets.ts';
import { type Applied, enterOrCreateWorkspace, saveWorkspace } from './workspaces.ts';

export interface Application {
  workspaceId: string;
  /** Such as "agents/layla changed". Empty when the file is as it was. */
  changes: string[];
}

type Save<Entry> = (key: string, patch: Patch<Entry & { enabled: boolean }>) => Promise<void>;

/**
 * Writes the fields that have changed since the file was last applied, so that edits made in the console stay.
 * What was dropped from the file is switched off.
 */
export async function applyWorkspaceFile(
  shared: SharedTx,
  vault: Vault,
  actor: Actor,
  file: WorkspaceFile,
): Promise<Application> {
  const { slug, members, models, tools, agents, channels, knowledge, ...settings } = file;
  const tx = await enterOrCreateWorkspace(shared, slug);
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

  const [onlyAgent] = Object.keys(agents);
  const answered = Object.entries(channels).map(
    ([key, channel]) => [key, { ...channel, agent: channel.agent ?? onlyAgent }] as const,
  );
  const byEmail = members.map(({ email, ...member }) => [email, member] as const);

  await section('workspace', { [slug]: settings }, (_, { enabled, ...patch }) => saveWorkspace(tx, actor, patch));
  await section('members', Object.fromEntries(byEmail), (email, patch) => applyMember(tx, actor, email, patch));
  await section('models', models, (key, patch) => saveModel(tx, vault, actor, key, patch));
  await section('tools', tools, (key, patch) => saveTool(tx, vault, actor, key, patch));
  await section('agents', agents, (key, patch) => saveAgent(tx, actor, key, patch));
  await section('channels', Object.fromEntries(answered), (key, patch) => saveChannel(tx, vault, actor, key, patch));

  const documents = new Map<string, Partial<FileDocument>>();
  await section('knowledge', Object.fromEntries(knowledge.map((entry) => [entry.key, entry])), async (key, patch) => {
    documents.set(key, patch);
  });
  await applyDocuments(tx, actor, knowledge, documents);

  if (changes.length > 0)
    await tx
      .updateTable('workspaces')
      .set({ applied: toJson(applied) })
      .execute();
  return { workspaceId: tx.workspaceId, changes };
}

type FileMember = Omit<WorkspaceFile['members'][number], 'email'>;

async function applyMember(tx: Tx, actor: Actor, email: string, patch: Parameters<Save<FileMember>>[1]): Promise<void> {
  const { phone, apiKey, ...settings } = patch;
  const member = await saveMember(tx, actor, email, settings);
  if ('phone' in patch) await setMemberPhone(tx, actor, member, phone ? phoneIdentity(phone) : undefined);
  if ('apiKey' in patch) await setFileApiKey(tx, actor, member, apiKey ?? '');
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
