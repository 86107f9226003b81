import type { AgentSummary, ChannelStanding, ChecklistStep, ModelStanding, Reach } from '../../contract/api/agents.ts';
import { type ModelSettings, needsKey } from '../../contract/model.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { ChannelRecord } from '../channels/channels.ts';
import { greenRun, hasEverBeenGreen } from '../rollout/green-run.ts';
import { hasBeenWatched } from '../rollout/watch.ts';
import type { Agent } from './agents.ts';

type Channel = ChannelRecord & { connected: boolean };

/** The settings that the pipeline goes by, so that the status says what really happens. */
interface Surroundings {
  channels: Map<string, Channel>;
  connections: Map<string | undefined, ModelSettings>;
  failingModels: string[];
}

export function summaryOf(agent: Agent, around: Surroundings): AgentSummary {
  const { id, key, enabled, version, settings, published, draft } = agent;
  const channels = [...around.channels.values()].filter(({ agentId }) => agentId === id).map(channelStanding);
  return {
    key,
    name: settings.name ?? key,
    enabled,
    version,
    hasDraft: draft !== undefined,
    reach: reachOf(agent, channels),
    model: modelStanding(published.model, around),
    channels,
  };
}

export function modelStanding(key: string | undefined, { connections, failingModels }: Surroundings): ModelStanding {
  const settings = connections.get(key);
  if (!key || settings?.api === 'none') return { key: key ?? null, name: 'Built-in answerer', state: 'built-in' };
  if (!settings) return { key, name: key, state: 'switched-off' };
  const name = settings.model || key;
  if (needsKey(settings) && !settings.apiKey) return { key, name, state: 'needs-key' };
  return { key, name, state: failingModels.includes(key) ? 'failing' : 'ready' };
}

/** Nothing is remembered: a step that comes undone loses its tick. */
export async function checklistOf(tx: Tx, agent: Agent, around: Surroundings, now: number): Promise<ChecklistStep[]> {
  const { model, channels, reach } = summaryOf(agent, around);
  const isLive = reach === 'everyone' || reach === 'members';
  const forwards = [...around.channels.values()].some(
    ({ agentId, enabled, settings }) => agentId === agent.id && enabled && 'forwardTo' in settings,
  );
  // Once it is live, the gate asks for runs. The checklist need not come back with each edit of the knowledge.
  const isGreen = isLive ? await hasEverBeenGreen(tx, agent) : (await greenRun(tx, agent, agent.published)).done;
  const document = await tx
    .selectFrom('documents')
    .select('id')
    .where('enabled', '=', true)
    .limit(1)
    .executeTakeFirst();
  return [
    { step: 'model', done: model.state === 'ready' || model.state === 'failing' },
    { step: 'knowledge', done: document !== undefined },
    { step: 'evals', done: isGreen },
    { step: 'channel', done: channels.some(hears) },
    { step: 'live', done: isLive },
    { step: 'watch', done: isLive && !forwards && (await hasBeenWatched(tx, agent, now)) },
  ];
}

function channelStanding({ key, settings, enabled, connected, pausedAt, pausedReason }: Channel): ChannelStanding {
  const channel = { key, kind: settings.kind, pausedReason };
  if (!enabled) return { ...channel, state: 'switched-off' };
  if (!connected) return { ...channel, state: 'incomplete' };
  return { ...channel, state: pausedAt ? 'paused' : 'connected' };
}

/** A paused channel still takes messages in, and holds their replies. */
const hears = ({ state }: ChannelStanding): boolean => state === 'connected' || state === 'paused';

function reachOf({ enabled, settings }: Agent, channels: ChannelStanding[]): Reach {
  if (!enabled) return 'switched-off';
  if (!channels.some(hears)) return 'no-channel';
  return settings.access === 'members' ? 'members' : settings.rollout;
}
