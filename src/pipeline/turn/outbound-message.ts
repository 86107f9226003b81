import type { Part } from '../../contract/message.ts';
import { termsOf } from '../../domain/conversations/messages.ts';
import type { OutboundMessage } from '../../domain/conversations/turns.ts';
import type { DeliveryKind } from '../../domain/deliveries/deliveries.ts';
import { newId } from '../../platform/ids.ts';
import { chatName, isRestricted, teaser } from '../restriction.ts';
import { laneOf, type Situation } from './situation.ts';
import type { Answer } from './think.ts';

/** The transcript gets the answer as it is. What crosses the channel may name the matter, or be only a teaser. */
export function outboundMessage(
  situation: Situation,
  answer: Answer,
  kind: DeliveryKind,
  publicUrl: string,
  now: number,
): OutboundMessage {
  const { setup, setting, channel, matter, waiting } = situation;
  const { text, choices, steps, sources = [], outcome } = answer;
  const id = newId();
  const heading = matter && waiting.some(({ content }) => content.namesMatter) ? `**${chatName(matter)}**\n\n` : '';
  const labels = { listButton: situation.text('listButton'), choose: situation.text('choose') };
  const deliveries = (parts: Part[], kind: DeliveryKind) => parts.map((part) => ({ id: newId(), kind, part }));

  function crossing() {
    // A member's conversation is never taken over, and a fixed text holds nothing restricted.
    if (setting.role === 'member' && outcome !== 'answered') {
      return deliveries(channel.render({ text, labels }), 'notice');
    }
    if (!isRestricted(setup, setting, sources)) {
      return deliveries(channel.render({ text: heading + text, choices, labels }), kind);
    }
    return deliveries(
      channel.render({ text: heading + teaser(situation.text('teaser'), publicUrl, setup, id), labels }),
      'teaser',
    );
  }

  return {
    id,
    conversationId: situation.conversation.id,
    author: 'agent',
    text,
    content: { choices },
    terms: termsOf(text),
    steps: steps.length > 0 ? steps : undefined,
    sources,
    deliveries: crossing(),
    now,
    ...laneOf(situation),
  };
}
