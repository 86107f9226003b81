import type { Agent } from '../domain/agents/agents.ts';
import { listKept } from '../domain/rollout/kept.ts';
import type { Tx } from '../platform/database/database.ts';
import type { Setup } from './setup.ts';
import { whyNotAnswering } from './turn/obstacles.ts';
import { isWindowOpen } from './window.ts';

/** The kept conversations whose reason has passed: the rollout has widened, or the agent, budget or model is back. */
export async function findOverdue(tx: Tx, setup: Setup, agentKey: string | undefined, now: number) {
  return (await listKept(tx)).flatMap(({ id, agentId, attention, person, channelId, heardAt }) => {
    const [agent, channel] = [setup.agents.get(agentId) as Agent, setup.channels.get(channelId)];
    if ((agentKey && agent.key !== agentKey) || agent.settings.access === 'members') return [];
    if (whyNotAnswering(setup, agent, person, 'customer')) return [];
    if (attention === 'turn-failed' && !hasWorkingModel(setup, agent)) return [];
    return { id, answerable: Boolean(channel?.connected && isWindowOpen(channel.traits, heardAt.getTime(), now)) };
  });
}

const hasWorkingModel = ({ modelsFor, failingModels }: Setup, { published }: Agent): boolean =>
  modelsFor(published.model).some(({ connection }) => !failingModels.includes(connection));
