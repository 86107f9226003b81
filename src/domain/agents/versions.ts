import { AgentConfig } from '../../contract/agent.ts';
import type { VersionOrDraft } from '../../contract/api/versions.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { type Passer, passToPublish } from '../rollout/gate.ts';
import type { Patch } from '../workspaces/patch.ts';
import { type Agent, agentToChange, publishVersion, storedDraft } from './agents.ts';
import { isSame } from './differences.ts';
import { checkReferences } from './references.ts';

/** Fields that the patch leaves out stay as they are. */
export async function editDraft(tx: Tx, actor: Actor, key: string, patch: Patch<AgentConfig>): Promise<void> {
  const agent = await agentToChange(tx, key);
  const draft = AgentConfig.parse({ ...(agent.draft ?? agent.published), ...patch });
  await checkReferences(tx, agent.draft ?? agent.published, draft);
  await setDraft(tx, agent, storedDraft(draft, agent.published));
  await audit(tx, actor, 'agent.drafted', key, { fields: Object.keys(patch) });
}

/** Evals run only on the draft or the published version, so this is how an earlier one gets through the gate. */
export async function startDraft(tx: Tx, actor: Actor, key: string, from: number): Promise<void> {
  const agent = await agentToChange(tx, key);
  if (agent.draft) throw new Refusal('There is a draft already. Publish it or discard it first.', 'conflict');
  await setDraft(tx, agent, storedDraft(await configOf(tx, agent, from), agent.published));
  await audit(tx, actor, 'agent.drafted', key, { from });
}

export async function discardDraft(tx: Tx, actor: Actor, key: string): Promise<void> {
  const agent = await agentToChange(tx, key);
  if (!agent.draft) return;
  await setDraft(tx, agent, null);
  await audit(tx, actor, 'agent.draft-discarded', key);
}

export async function publishDraft(tx: Tx, passer: Passer, key: string): Promise<number> {
  const agent = await agentToChange(tx, key);
  if (!agent.draft) throw new Refusal('There is no draft to publish.', 'conflict');
  await passToPublish(tx, passer, agent, agent.draft);
  await setDraft(tx, agent, null);
  return publishVersion(tx, passer.member.email, agent, agent.draft);
}

/** History only grows: the old content becomes the next version. Someone's draft is not lost by it. */
export async function rollBack(tx: Tx, passer: Passer, key: string, to: number): Promise<number> {
  const actor = passer.member.email;
  const agent = await agentToChange(tx, key);
  const config = await configOf(tx, agent, to);
  if (isSame(config, agent.published)) throw new Refusal(`Version ${to} is the same as the published one.`, 'conflict');
  await passToPublish(tx, passer, agent, config);
  await setDraft(tx, agent, storedDraft(agent.draft, config));
  await audit(tx, actor, 'agent.rolled-back', key, { from: agent.version, to });
  return publishVersion(tx, actor, agent, config);
}

export async function configOf(tx: Tx, agent: Agent, which: VersionOrDraft): Promise<AgentConfig> {
  if (which === 'draft') return agent.draft ?? agent.published;
  const version = await versionsOf(tx, agent).select('config').where('number', '=', which).executeTakeFirst();
  if (!version) throw new Refusal(`There is no version ${which}.`, 'not-found');
  return AgentConfig.parse(version.config);
}

export function listVersions(tx: Tx, agent: Agent, before: number | undefined, limit: number) {
  return versionsOf(tx, agent)
    .select(['number', 'publishedBy', 'publishedAt'])
    .where('number', '<', before ?? agent.version + 1)
    .orderBy('number', 'desc')
    .limit(limit)
    .execute();
}

const versionsOf = (tx: Tx, { id }: Agent) => tx.selectFrom('versions').where('agentId', '=', id);

async function setDraft(tx: Tx, { id }: Agent, draft: string | null): Promise<void> {
  await tx.updateTable('agents').set({ draft }).where('id', '=', id).execute();
}
