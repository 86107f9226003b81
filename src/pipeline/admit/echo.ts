import type { Echo } from '../../connectors/channel.ts';
import { receive } from '../../domain/conversations/amendments.ts';
import { resolveConversation, termsOf } from '../../domain/conversations/messages.ts';
import { fillReceipt } from '../../domain/conversations/receipts.ts';
import { addOutbound } from '../../domain/conversations/turns.ts';
import { handToPeople, lockConversation, noteStaffReply } from '../../domain/handoffs/handoffs.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Tx } from '../../platform/database/database.ts';
import { newId } from '../../platform/ids.ts';
import type { LiveChannel, Setup } from '../setup.ts';
import { quietMinutes } from '../staff.ts';

/** Someone answered from the channel's own app, which is a takeover like any staff reply. */
export async function admitEcho(tx: Tx, setup: Setup, channel: LiveChannel, personId: string, echo: Echo, now: number) {
  const said = await receive(tx, channel.id, echo, now);
  if (!said) return;
  const lane = { workspaceId: tx.workspaceId, channelId: channel.id, personId };
  const [conversationId = ''] = await resolveConversation(tx, [
    { ...lane, agentId: channel.agentId as string, mode: 'customer' },
  ]);
  const conversation = await lockConversation(tx, conversationId);
  const actor = `${channel.traits.name} app`;
  await handToPeople(tx, actor, conversation, { reason: `Someone replied from the ${actor}.` }, now);
  const { text, content } = said;
  const id = newId();
  // An echo can come late, and then answers only what came before it.
  const wroteAt = Math.min(now, echo.at.getTime() + SECOND);
  await addOutbound(tx, [
    {
      ...lane,
      id,
      conversationId,
      author: 'staff',
      text,
      content,
      terms: termsOf(text),
      deliveries: [],
      now: wroteAt,
    },
  ]);
  await fillReceipt(tx, channel.id, echo.externalId, { messageId: id });
  await noteStaffReply(tx, conversation, quietMinutes(setup, conversation), now, wroteAt);
}
