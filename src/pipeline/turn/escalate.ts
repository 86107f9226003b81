import { matchingRule } from '../../agent/escalation.ts';
import { type Draft, fixedDraft, spokenText } from '../../agent/question.ts';
import type { Member } from '../../domain/members/members.ts';
import { closedUntil } from '../../domain/workspaces/hours.ts';
import { DAY, HOUR } from '../../platform/clock.ts';
import type { Situation } from './situation.ts';

export function assigneeOf({ setup, config }: Situation): Member | undefined {
  return [...setup.members.values()].find(({ email }) => email === config.escalation.assignee);
}

/** Applies the escalation rules to the agent's answer. With nobody to hand to, the answer stands. */
export function escalate(situation: Situation, draft: Draft, now: number): Draft {
  const { config, conversation, history, waiting, role } = situation;
  const { rules } = config.escalation;
  if (draft.handoff) return draft.outcome === 'failed' ? handingOver(situation, draft, draft.handoff, now) : draft;
  if (rules.length === 0 || role !== 'customer' || !assigneeOf(situation)) return draft;

  // What people have already dealt with does not count again.
  const since = Math.max(now - DAY, conversation.handedBackAt ?? 0);
  const recent = (messages: Situation['history']) =>
    messages.filter(({ author, receivedAt }) => author === 'person' && receivedAt > since).map(spokenText);
  const rule = matchingRule(rules, recent(history), recent(waiting));
  if (!rule) return draft;
  const reason = `They raised ${rule.topic ?? rule.keywords.join(', ')}${rule.attempts > 1 ? ` ${rule.attempts} times` : ''}.`;
  draft.trace.checks.push({ name: 'escalation', detail: reason });
  return handingOver(situation, draft, reason, now);
}

function handingOver(situation: Situation, draft: Draft, handoff: string, now: number): Draft {
  const text = withOfficeHours(situation, situation.text('handedOver'), now);
  return { ...draft, text, choices: undefined, proposal: undefined, handoff };
}

/** What a customer hears while people hold the conversation: rarely, and never once a person has written. */
export function holdingReply(situation: Situation, now: number): Draft | undefined {
  const { handoffAt = 0, staffAt = 0, heldAt = 0 } = situation.conversation;
  const askedToStop = situation.waiting.some(({ content }) => content.consent === 'stop');
  if (askedToStop || staffAt >= handoffAt || now < heldAt + HOUR) return undefined;
  return fixedDraft(withOfficeHours(situation, situation.text('holding'), now));
}

function withOfficeHours({ setup, language, text }: Situation, reply: string, now: number): string {
  const opens = closedUntil(setup.workspace, now)?.toFormat('cccc HH:mm', { locale: language });
  return opens ? `${reply} ${text('officeClosed').replaceAll('{when}', opens)}` : reply;
}
