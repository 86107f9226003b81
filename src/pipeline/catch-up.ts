import { isKept } from '../contract/conversation.ts';
import type { Agent } from '../domain/agents/agents.ts';
import { lockConversation } from '../domain/handoffs/handoffs.ts';
import { listKept } from '../domain/rollout/kept.ts';
import type { Tx } from '../platform/database/database.ts';
import type { Setup } from './setup.ts';
import { whyNotAnswering } from './turn/obstacles.ts';
import { isWindowOpen } from './window.ts';

/** The kept conversations whose reason has passed: the rollout has widened, the agent is on, or there is budget again. */
export async function findOverdue(tx: Tx, setup: Setup, agentKey: string | undefined, now: number) {
  return (await listKept(tx)).flatMap(({ id, agentId, person, channelId, heardAt }) => {
    const [agent, channel] = [setup.agents.get(agentId) as Agent, setup.channels.get(channelId)];
    if ((agentKey && agent.key !== agentKey) || agent.settings.access === 'members') return [];
    if (whyNotAnswering(setup, agent, person, 'customer')) return [];
    return { id, answerable: Boolean(channel?.connected && isWindowOpen(channel.traits, heardAt.getTime(), now)) };
  });
}

/** A colleague may have taken or answered it since it was listed. After this, none can until the transaction ends. */
export async function isStillKept(tx: Tx, conversationId: string): Promise<boolean> {
  const { attention, handoffAt } = await lockConversation(tx, conversationId);
  return isKept(attention) && !handoffAt;
}
