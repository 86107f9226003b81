import type { Generated } from 'kysely';
import { AgentConfig, AgentSettings } from '../../contract/agent.ts';
import type { Tx } from '../../platform/database/database.ts';
import { type Json, toJson } from '../../platform/database/tables.ts';
import { Refusal } from '../../platform/errors.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { fieldsOf, type Patch } from '../workspaces/patch.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';
import { isSame } from './differences.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    agents: {
      id: Generated<string>;
      key: string;
      enabled: boolean;
      settings: Json<AgentSettings>;
      draft: Json<AgentConfig> | null;
      createdAt: Generated<Date>;
    };
    versions: {
      agentId: string;
      number: number;
      config: Json<AgentConfig>;
      publishedBy: string;
      publishedAt: Generated<Date>;
    };
  }
}

export interface Agent {
  id: string;
  key: string;
  enabled: boolean;
  settings: AgentSettings;
  version: number;
  published: AgentConfig;
  draft?: AgentConfig;
}

const MAX_AGENTS = 200;

export async function listAgents(tx: Tx): Promise<Agent[]> {
  const rows = await tx
    .selectFrom('agents')
    .innerJoin('versions', 'agentId', 'id')
    .select(['id', 'key', 'enabled', 'settings', 'draft', 'number', 'config'])
    .distinctOn('key')
    .orderBy('key')
    .orderBy('number', 'desc')
    .execute();
  return rows.map(({ settings, number, config, draft, ...agent }) => ({
    ...agent,
    settings: AgentSettings.parse(settings),
    version: number,
    published: AgentConfig.parse(config),
    draft: draft ? AgentConfig.parse(draft) : undefined,
  }));
}

export function pickAgent(agents: Iterable<Agent>, key: string): Agent {
  const agent = [...agents].find((each) => each.key === key);
  if (!agent) throw new Refusal(`There is no agent "${key}".`, 'not-found');
  return agent;
}

/** The agent as it is now. Any other change of settings waits for this transaction. */
export async function agentToChange(tx: Tx, key: string): Promise<Agent> {
  await reviseSettings(tx);
  return pickAgent(await listAgents(tx), key);
}

export async function addAgent(tx: Tx, actor: Actor, key: string, settings: Patch<AgentSettings>): Promise<void> {
  await reviseSettings(tx);
  const agents = await listAgents(tx);
  if (agents.some((agent) => agent.key === key)) {
    throw new Refusal(`There is already an agent "${key}". Choose another key.`, 'conflict');
  }
  if (agents.length >= MAX_AGENTS) throw new Refusal(`A workspace can have at most ${MAX_AGENTS} agents.`);
  await saveAgent(tx, actor, key, settings);
}

/** Changes take effect at once: those to the config are published, and carried into the draft if there is one. */
export async function saveAgent(
  tx: Tx,
  actor: Actor,
  key: string,
  patch: Patch<AgentSettings & AgentConfig & { enabled: boolean }>,
): Promise<void> {
  await reviseSettings(tx);
  const current = (await listAgents(tx)).find((agent) => agent.key === key);
  const amend = (config?: AgentConfig) => AgentConfig.parse({ ...config, ...fieldsOf(patch, AgentConfig) });
  const config = amend(current?.published);
  const row = {
    enabled: patch.enabled ?? current?.enabled ?? true,
    settings: toJson(AgentSettings.parse({ ...current?.settings, ...fieldsOf(patch, AgentSettings) })),
    draft: storedDraft(current?.draft && amend(current.draft), config),
  };
  const { id } = await tx
    .insertInto('agents')
    .values({ key, ...row })
    .onConflict((conflict) => conflict.constraint('agents_workspace_id_key_key').doUpdateSet(row))
    .returning('id')
    .executeTakeFirstOrThrow();
  const detail = { fields: Object.keys(patch), rollout: patch.rollout, enabled: patch.enabled };
  await audit(tx, actor, current ? 'agent.changed' : 'agent.added', key, detail);

  if (!current || !isSame(config, current.published)) {
    await publishVersion(tx, actor, { id, key, version: current?.version ?? 0 }, config);
  }
}

/** A draft that says what is published is no draft. */
export function storedDraft(draft: AgentConfig | undefined, published: AgentConfig): string | null {
  return draft && !isSame(draft, published) ? toJson(draft) : null;
}

export async function publishVersion(
  tx: Tx,
  actor: Actor,
  agent: Pick<Agent, 'id' | 'key' | 'version'>,
  config: AgentConfig,
): Promise<number> {
  const number = agent.version + 1;
  await tx
    .insertInto('versions')
    .values({ agentId: agent.id, number, config: toJson(config), publishedBy: actor })
    .execute();
  await audit(tx, actor, 'agent.published', agent.key, { version: number });
  return number;
}
