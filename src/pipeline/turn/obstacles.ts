import type { Attention } from '../../contract/conversation.ts';
import type { Agent } from '../../domain/agents/agents.ts';
import { isInRollout } from '../../domain/rollout/sides.ts';
import { MINUTE } from '../../platform/clock.ts';
import { stillHasAccess } from '../access.ts';
import type { Setup } from '../setup.ts';
import { isWindowOpen } from '../window.ts';
import type { Situation } from './situation.ts';

/** Why the agent must leave these messages to people, if it must. */
export function obstacleTo(situation: Situation, now: number): Attention | undefined {
  const { setup, agent, channel, conversation, recipient, person } = situation;
  const { practice, matterId } = conversation;
  if (practice)
    return matterId && practice.by && !stillHasAccess(setup, agent, practice.by, matterId) ? 'no-access' : undefined;
  if (conversation.mode === 'member' && !stillHasAccess(setup, agent, person.memberId, matterId)) return 'no-access';
  const notAnswering = whyNotAnswering(setup, agent, person, situation.role);
  if (notAnswering) return notAnswering;
  if (!isWindowOpen(channel.traits, recipient.heardAt, now)) return 'window-closed';
  if (recentReplies(situation, now).length >= agent.settings.brake.replies) return 'loop';
  return undefined;
}

/** What in the settings keeps the agent from answering this person. */
export function whyNotAnswering(
  setup: Setup,
  agent: Agent,
  person: { id: string; memberId?: string | null; phones: string[] },
  role: Situation['role'],
): Attention | undefined {
  if (setup.workspace.suspended || !agent.enabled) return 'switched-off';
  if (!isInRollout(agent.settings, { isMember: setup.members.has(person.memberId ?? ''), ...person })) return 'canary';
  return setup.overBudget && role === 'customer' ? 'budget' : undefined;
}

/** The times of the replies that the brake counts. */
export function recentReplies({ agent, conversation }: Situation, now: number): number[] {
  return conversation.repliedAt.filter((at) => at > now - agent.settings.brake.minutes * MINUTE);
}
