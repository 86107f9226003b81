import { phoneIdentity } from '../../connectors/whatsapp/identity.ts';
import type { FileDocument } from '../../contract/knowledge.ts';
import { WorkspaceSettings } from '../../contract/workspace.ts';
import type { WorkspaceFile } from '../../contract/workspace-file.ts';
import type { SharedTx, Tx } from '../../platform/database/database.ts';
import type { Vault } from '../../platform/vault.ts';
import { listAgents, pickAgent } from '../agents/agents.ts';
import type { Actor } from '../audit/audit.ts';
import { saveChannel } from '../channels/channels.ts';
import { applyScenario } from '../evals/scenarios.ts';
import { applyDocuments } from '../knowledge/editing.ts';
import { applyLeadSections } from '../leads/apply.ts';
import { saveMatter } from '../matters/matters.ts';
import { setFileApiKey } from '../members/api-keys.ts';
import { saveMember } from '../members/members.ts';
import { saveModel } from '../models/models.ts';
import { link, unlink } from '../people/links.ts';
import { applyAgent } from '../rollout/gate.ts';
import { saveTool } from '../tools/tools.ts';
import { type Applying, type Save, startApplying } from './applying.ts';
import { fieldsOf } from './patch.ts';
import { enterOrCreateWorkspace, saveWorkspace } from './workspaces.ts';

export interface AppliedFile {
  workspaceId: string;
  /** Such as "agents/layla changed". Empty when the file is as it was. */
  changes: string[];
}

/**
 * Writes the fields that have changed since the file was last applied, so that edits made in the console stay.
 * What was dropped from the file is switched off.
 */
export async function applyWorkspaceFile(
  shared: SharedTx,
  vault: Vault,
  actor: Actor,
  file: WorkspaceFile,
): Promise<AppliedFile> {
  const { slug, members, models, tools, agents, channels, matters, knowledge } = file;
  const settings = fieldsOf(file, WorkspaceSettings);
  const tx = await enterOrCreateWorkspace(shared, slug);
  const applying = await startApplying(tx, vault, actor);
  const { section } = applying;

  const [onlyAgent] = Object.keys(agents);
  const answered = Object.entries(channels).map(
    ([key, channel]) => [key, { ...channel, agent: channel.agent ?? onlyAgent }] as const,
  );
  const byEmail = members.map(({ email, ...member }) => [email, member] as const);

  await section('workspace', { [slug]: settings }, (_, { enabled, ...patch }) => saveWorkspace(tx, actor, patch));
  await section('members', Object.fromEntries(byEmail), (email, patch) => applyMember(tx, actor, email, patch));
  await section('models', models, (key, patch) => saveModel(tx, vault, actor, key, patch));
  await section('tools', tools, (key, patch) => saveTool(tx, vault, actor, key, patch));
  await section('agents', agents, (key, patch) => applyAgent(tx, actor, key, patch));
  await section('channels', Object.fromEntries(answered), (key, patch) => saveChannel(tx, vault, actor, key, patch));
  await section('matters', Object.fromEntries(matters.map(({ key, ...matter }) => [key, matter])), (key, patch) =>
    saveMatter(tx, actor, key, patch),
  );

  const documents = new Map<string, Partial<FileDocument>>();
  await section('knowledge', Object.fromEntries(knowledge.map((entry) => [entry.key, entry])), async (key, patch) => {
    documents.set(key, patch);
  });
  await applyDocuments(tx, actor, knowledge, documents);
  await applyLeadSections(applying, file);
  await applyScenarios(applying, file);

  return { workspaceId: tx.workspaceId, changes: await applying.finish() };
}

async function applyScenarios({ tx, actor, section }: Applying, { scenarios }: WorkspaceFile): Promise<void> {
  const agents = await listAgents(tx);
  const byPath = Object.entries(scenarios).flatMap(([agent, suite]) =>
    suite.map((scenario) => [`${agent}/${scenario.key}`, { scenario }] as const),
  );
  await section('scenarios', Object.fromEntries(byPath), (path, { scenario }) => {
    const [agent, key] = path.split('/') as [string, string];
    return applyScenario(tx, actor, pickAgent(agents, agent), key, scenario);
  });
}

type FileMember = Omit<WorkspaceFile['members'][number], 'email'>;

async function applyMember(tx: Tx, actor: Actor, email: string, patch: Parameters<Save<FileMember>>[1]): Promise<void> {
  const { phone, apiKey, ...settings } = patch;
  const member = await saveMember(tx, actor, email, settings);
  if (phone) await link(tx, actor, member, [phoneIdentity(phone)]);
  else if ('phone' in patch) await unlink(tx, actor, member, 'whatsapp');
  if ('apiKey' in patch) await setFileApiKey(tx, actor, member, apiKey ?? '');
}
