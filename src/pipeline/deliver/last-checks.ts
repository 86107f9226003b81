import type { SendFailure } from '../../connectors/channel.ts';
import type { Part } from '../../contract/message.ts';
import { fixedText } from '../../contract/texts.ts';
import type { Claimed } from '../../domain/deliveries/deliveries.ts';
import { closedUntil } from '../../domain/workspaces/hours.ts';
import { MINUTE, SECOND } from '../../platform/clock.ts';
import { stillHasAccess } from '../access.ts';
import { isRestricted, teaser } from '../restriction.ts';
import type { LiveChannel, Setup } from '../setup.ts';
import { isWindowOpen, whyWindowIsClosed } from '../window.ts';

const MOST_DOUBTS = 3;
/** A stopped account can be mended at the channel's end, where Foyer does not see it. */
const TRY_PAUSED_AFTER_MS = 5 * MINUTE;

export type Verdict =
  | { action: 'send' | 'cancel' | 'send-template' }
  | { action: 'send-teaser'; part: Part }
  | { action: 'wait'; until: number }
  | { action: 'fail'; failure: SendFailure };

export function canSend({ connected, pausedAt }: LiveChannel, now: number): boolean {
  return connected && !(pausedAt && now < pausedAt.getTime() + TRY_PAUSED_AFTER_MS);
}

/** Channel, takeover, access, consent, window and restriction, judged again at the moment of sending. */
export function judge(setup: Setup, channel: LiveChannel, delivery: Claimed, publicUrl: string, now: number): Verdict {
  const { traits } = channel;
  const { kind, part, doubts, optedOut } = delivery;
  if (!canSend(channel, now)) return { action: 'wait', until: now };
  if (!delivery.address || wouldSpeakOver(delivery) || hasLostAccess(setup, delivery)) return { action: 'cancel' };
  if (doubts > (kind === 'nudge' ? 0 : MOST_DOUBTS)) {
    return fail('permanent', `${traits.name} did not confirm it, so it may or may not have arrived.`, 'unconfirmed');
  }

  const windowOpen = isWindowOpen(traits, delivery.heardAt, now);
  if (kind === 'nudge') {
    if (optedOut || delivery.personWrote) return { action: 'cancel' };
    const opens = closedUntil(setup.workspace, now);
    // It holds up its lane, so it is judged again soon: if they have written by then, it gives way.
    if (opens) return { action: 'wait', until: Math.min(opens.toMillis(), now + 10 * SECOND) };
    if (!windowOpen && part.kind !== 'template') return { action: 'send-template' };
  }
  if (!windowOpen && optedOut) return fail('opted-out', 'They have asked not to be contacted.');
  if (!windowOpen && part.kind !== 'template') {
    return fail('window-closed', whyWindowIsClosed(traits));
  }
  return hasAgentsWords(delivery) ? judgeRestriction(setup, delivery, publicUrl) : { action: 'send' };
}

function fail(kind: SendFailure['kind'], reason: string, code?: string): Verdict {
  return { action: 'fail', failure: { kind, reason, code } };
}

function wouldSpeakOver({ kind, handedOver, staffWrote }: Claimed): boolean {
  return kind !== 'staff' && (staffWrote || (handedOver && kind !== 'notice'));
}

/** A member's notice is always a fixed text, but a customer's may be a reply that announces a handoff. */
function hasAgentsWords({ kind, conversation }: Claimed): boolean {
  return kind === 'reply' || kind === 'nudge' || (kind === 'notice' && conversation?.mode === 'customer');
}

function hasLostAccess(setup: Setup, { conversation, memberId }: Claimed): boolean {
  const agent = conversation?.mode === 'member' && setup.agents.get(conversation.agentId);
  return agent ? !stillHasAccess(setup, agent, memberId, conversation.matterId) : false;
}

/** A document or matter may have been restricted since the reply was written. */
function judgeRestriction(setup: Setup, { conversation, sources, messageId }: Claimed, publicUrl: string): Verdict {
  if (!conversation || !messageId || conversation.mode === 'practice') return { action: 'send' };
  const { mode, matterId, agentId, language } = conversation;
  if (!isRestricted(setup, { role: mode, matterId }, sources)) return { action: 'send' };
  // A customer has no app to read it in.
  if (mode === 'customer') {
    return fail('permanent', 'It drew on a document that has since been restricted.', 'restricted');
  }
  const words = fixedText(
    'teaser',
    language ?? 'en',
    setup.agents.get(agentId)?.published.texts ?? {},
    setup.workspace.texts,
  );
  return { action: 'send-teaser', part: { kind: 'text', text: teaser(words, publicUrl, setup, messageId) } };
}
