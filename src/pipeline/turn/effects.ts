import { type Attention, mayCatchUp } from '../../contract/conversation.ts';
import { raiseAlert, resolveAlert } from '../../domain/alerts/alerts.ts';
import { endKeeping, flagConversation } from '../../domain/conversations/attention.ts';
import { closeCalls, openCall } from '../../domain/tools/calls.ts';
import { reviseSettings } from '../../domain/workspaces/workspaces.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';
import { startHandoff } from '../handoffs.ts';
import { assigneeOf } from './escalate.ts';
import { recordStaged } from './leads.ts';
import type { Situation } from './situation.ts';
import type { Answer } from './think.ts';
import { withoutPrivate } from './turn-record.ts';

/** Written in the same transaction as the turn, so only if the turn commits. */
export type Effect = (tx: Tx) => Promise<unknown>;

export function effectsOfDraft(platform: Platform, situation: Situation, draft: Answer, acted: boolean): Effect[] {
  const { setup, agent, conversation, openCalls, waiting } = situation;
  const { proposal, handoff } = draft;
  const effects: Effect[] = [];
  if (acted || openCalls.length > 0) effects.push((tx) => closeCalls(tx, conversation.id));
  if (proposal) {
    const speaker = waiting.at(-1)?.content.speaker ?? null;
    const call = { ...proposal, state: 'proposed', result: null, speaker, at: platform.clock.now() } as const;
    effects.push((tx) => openCall(tx, conversation.id, call));
  }
  if (handoff) {
    const about = {
      conversationId: conversation.id,
      agentKey: agent.key,
      reason: handoff,
      assignee: assigneeOf(situation),
    };
    effects.push((tx) => startHandoff(platform, tx, setup, about));
  }
  if (conversation.mode === 'practice') return effects;
  if (draft.leads || draft.application) effects.push((tx) => recordStaged(platform, tx, situation, draft));
  if (draft.outcome === 'failed') effects.push((tx) => flagConversation(tx, conversation.id, 'turn-failed'));
  if (mayCatchUp(conversation.attention) && (draft.outcome === 'answered' || acted)) {
    effects.push((tx) => endKeeping(tx, conversation.id));
  }
  return [...effects, ...modelHealth(situation, draft)];
}

export function effectsOfKeeping({ conversation, agent }: Situation, attention?: Attention): Effect[] {
  if (!attention) return [];
  const effects: Effect[] = [(tx) => flagConversation(tx, conversation.id, attention)];
  if (attention === 'loop') {
    const { replies, minutes } = agent.settings.brake;
    const text = `"${agent.key}" replied to one person ${replies} times in ${minutes} minutes, and has stopped. It may be talking to another bot.`;
    effects.push((tx) => raiseAlert(tx, { kind: 'loop', subject: conversation.id, text }));
  }
  return effects;
}

/** A connection is failing when its last call of a turn failed, even if its fallback then answered. */
function modelHealth(situation: Situation, { trace }: Answer): Effect[] {
  const { failingModels } = situation.setup;
  const lastErrors = new Map(trace.modelCalls.map(({ connection, error }) => [connection, error]));
  const changed = [...lastErrors].filter(([key, error]) => Boolean(error) !== failingModels.includes(key));
  return changed.map(([key, error]) => async (tx) => {
    await reviseSettings(tx);
    if (!error) return resolveAlert(tx, 'model-failing', key);
    const cause = withoutPrivate(situation, error) ?? "The turn's trace, or a test call in its settings, shows why.";
    return raiseAlert(tx, { kind: 'model-failing', subject: key, text: `The model "${key}" is failing. ${cause}` });
  });
}
