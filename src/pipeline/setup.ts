import { modelFor } from '../agent/models.ts';
import type { Channel } from '../connectors/channel.ts';
import type { Model } from '../connectors/models/model.ts';
import { connectTools, type OutsideTool } from '../connectors/tools/connect.ts';
import { ModelSettings } from '../contract/model.ts';
import { type Agent, listAgents } from '../domain/agents/agents.ts';
import { subjectsOfOpenAlerts } from '../domain/alerts/alerts.ts';
import { type ChannelRecord, isConnected, listChannels } from '../domain/channels/channels.ts';
import { listMatters, type Matter } from '../domain/matters/matters.ts';
import { type DocumentFlags, loadDocumentFlags } from '../domain/matters/restriction.ts';
import { listMembers, type Member } from '../domain/members/members.ts';
import { listModels } from '../domain/models/models.ts';
import { isOverBudget } from '../domain/spend/budget.ts';
import { listTools } from '../domain/tools/tools.ts';
import { getWorkspace, type Workspace } from '../domain/workspaces/workspaces.ts';
import type { Tx } from '../platform/database/database.ts';
import type { Platform } from '../platform/platform.ts';
import { connectChannel } from './channels.ts';

export interface LiveChannel extends ChannelRecord, Channel {
  workspaceId: string;
  /** Switched on, and with all its credentials. */
  connected: boolean;
}

/** A workspace's settings, ready for use. Maps are by ID. */
export interface Setup {
  workspace: Workspace;
  /** Only those who have access. */
  members: Map<string, Member>;
  agents: Map<string, Agent>;
  channels: Map<string, LiveChannel>;
  /** The model connections that are switched on, by key. */
  connections: Map<string | undefined, ModelSettings>;
  /** The connection with this key and its fallback, as far as they are switched on. */
  modelsFor(key: string | undefined): Model[];
  /** The connections that have an open alert. */
  failingModels: string[];
  overBudget: boolean;
  /** The workspace's own that are switched on, by key. An MCP server has several. */
  tools: Map<string, OutsideTool[]>;
  matters: Map<string, Matter>;
  documents: DocumentFlags;
}

export interface Setups {
  /** Pass a revision just read from the database to be sure of a copy that is no older. */
  get(workspaceId: string, revision?: number): Promise<Setup>;
}

export function keepSetups(platform: Platform): Setups {
  const copies = new Map<string | undefined, Promise<Setup>>();
  platform.db.signals.subscribe(({ topic, workspaceId }) => topic === 'settings' && copies.delete(workspaceId));

  function load(workspaceId: string): Promise<Setup> {
    const loading = platform.db.inWorkspace(workspaceId, (tx) => readSetup(tx, platform));
    copies.set(workspaceId, loading);
    loading.catch(() => copies.delete(workspaceId));
    return loading;
  }

  return {
    async get(workspaceId, revision = 0) {
      for (;;) {
        const copy = copies.get(workspaceId) ?? load(workspaceId);
        const setup = await copy;
        if (setup.workspace.revision >= revision) return setup;
        if (copies.get(workspaceId) === copy) return load(workspaceId);
      }
    },
  };
}

const byId = <Item extends { id: string }>(items: Item[]) => new Map(items.map((item) => [item.id, item]));

/** Inside a transaction use this, as a kept copy may need a connection of its own. */
export async function readSetup(tx: Tx, { vault, outbound }: Platform): Promise<Setup> {
  // First, so that nothing below is older than its revision says.
  const workspace = await getWorkspace(tx);
  const channels = (await listChannels(tx, vault)).map((record) => ({
    ...record,
    ...connectChannel(record.settings, outbound),
    workspaceId: workspace.id,
    connected: isConnected(record),
  }));
  const tools = (await listTools(tx, vault)).filter(({ enabled }) => enabled);
  const connections = await listModels(tx, vault);
  const models = new Map<string | undefined, Model>([
    [undefined, modelFor('built-in', ModelSettings.parse({}), outbound)],
  ]);
  for (const { key, enabled, settings } of connections) if (enabled) models.set(key, modelFor(key, settings, outbound));

  return {
    workspace,
    members: byId((await listMembers(tx)).filter((member) => member.enabled)),
    agents: byId(await listAgents(tx)),
    channels: byId(channels),
    connections: new Map(connections.filter(({ enabled }) => enabled).map(({ key, settings }) => [key, settings])),
    modelsFor(key) {
      const fallback = connections.find((connection) => connection.key === key)?.settings.fallback;
      return (fallback && fallback !== key ? [key, fallback] : [key]).flatMap((each) => models.get(each) ?? []);
    },
    tools: new Map(tools.map(({ key, settings }) => [key, connectTools(key, settings, outbound)])),
    matters: byId(await listMatters(tx)),
    documents: await loadDocumentFlags(tx),
    overBudget: await isOverBudget(tx),
    failingModels: await subjectsOfOpenAlerts(tx, 'model-failing'),
  };
}
