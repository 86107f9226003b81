import type { Attachment, Part, Template } from '../contract/message.ts';
import { fixedText } from '../contract/texts.ts';
import { audit } from '../domain/audit/audit.ts';
import { termsOf } from '../domain/conversations/messages.ts';
import { addOutbound } from '../domain/conversations/turns.ts';
import {
  type Conversation,
  handToAgent,
  handToPeople,
  latestRecipient,
  lockConversation,
  noteStaffReply,
} from '../domain/handoffs/handoffs.ts';
import { listMembers, type Member } from '../domain/members/members.ts';
import type { Tx } from '../platform/database/database.ts';
import { Refusal } from '../platform/errors.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/platform.ts';
import type { Courier } from './deliver/deliver.ts';
import { callPeople, REMIND_AFTER_MS } from './handoffs.ts';
import type { Setup } from './setup.ts';
import { isWindowOpen, whyWindowIsClosed } from './window.ts';

interface StaffReply {
  /** Markdown; or, with a template, its body as filled in. */
  text: string;
  attachments?: Attachment[];
  template?: Template;
}

/** What members do to a customer's conversation. The caller has checked that this member may see it. */
export interface Staff {
  take(tx: Tx, member: Member, conversationId: string): Promise<void>;
  assign(tx: Tx, member: Member, conversationId: string, assigneeId: string | null): Promise<void>;
  /** Gives the message's ID. */
  reply(tx: Tx, member: Member, conversationId: string, reply: StaffReply, setup: Setup): Promise<string>;
  handBack(tx: Tx, member: Member, conversationId: string): Promise<void>;
  resolve(tx: Tx, member: Member, conversationId: string): Promise<void>;
}

export function staffActions(platform: Platform, courier: Courier): Staff {
  const { db, queue, clock } = platform;
  const takeOver = (tx: Tx, member: Member, conversation: Conversation, assigneeId: string | null) =>
    handToPeople(
      tx,
      member.email,
      conversation,
      { reason: `${member.name} took it over.`, assigneeId, remindAt: clock.now() + REMIND_AFTER_MS },
      clock.now(),
    );
  const activeMember = async (tx: Tx, id: string | null) =>
    (await listMembers(tx)).find((member) => member.enabled && member.id === id);

  return {
    async take(tx, member, conversationId) {
      const conversation = await lockConversation(tx, conversationId);
      const holder = await activeMember(tx, conversation.assigneeId);
      if (holder && holder.id !== member.id) {
        throw new Refusal(`${holder.name} has already taken this conversation.`, 'conflict');
      }
      await takeOver(tx, member, conversation, member.id);
    },

    async assign(tx, member, conversationId, assigneeId) {
      const conversation = await lockConversation(tx, conversationId);
      const assignee = await activeMember(tx, assigneeId);
      if (assigneeId && !assignee) throw new Refusal('There is no such member.');
      await takeOver(tx, member, conversation, assigneeId);
      await audit(tx, member.email, 'handoff.assigned', conversationId, { to: assignee?.email });
      if (assignee && assignee.id !== member.id) {
        await callPeople(queue, tx, conversation, assignee, 'A customer is waiting for');
      }
    },

    async reply(tx, member, conversationId, { text, attachments, template }, setup) {
      const conversation = await lockConversation(tx, conversationId);
      const recipient = await latestRecipient(tx, conversation);
      const channel = recipient && setup.channels.get(recipient.channelId);
      if (!channel?.connected || !recipient) {
        throw new Refusal('The channel that they wrote on is not connected.', 'conflict');
      }
      const now = clock.now();
      if (!template && !isWindowOpen(channel.traits, recipient.heardAt.getTime(), now)) {
        throw new Refusal(whyWindowIsClosed(channel.traits), 'conflict');
      }
      const labels = { listButton: fixedText('listButton', 'en'), choose: fixedText('choose', 'en') };
      const parts: Part[] = template
        ? [{ kind: 'template', text, template }]
        : channel.render({ text, attachments, labels });
      if (parts.length === 0) throw new Refusal('Write something, or attach a file.');

      await takeOver(tx, member, conversation, conversation.assigneeId ?? member.id);
      const lane = { workspaceId: tx.workspaceId, channelId: channel.id, personId: conversation.personId };
      const id = newId();
      const deliveries = parts.map((part) => ({ id: newId(), kind: 'staff' as const, part }));
      const said = {
        author: 'staff',
        memberId: member.id,
        text,
        terms: termsOf(text),
        content: { attachments },
      } as const;
      await addOutbound(tx, [{ ...lane, ...said, id, conversationId, deliveries, now }]);
      await noteStaffReply(tx, conversation, quietMinutes(setup, conversation), clock.now());
      tx.onCommit(() => courier.wake(lane));
      return id;
    },

    async handBack(tx, member, id) {
      await handToAgent(tx, member.email, await lockConversation(tx, id), true, clock.now());
      tx.onCommit(() => db.signals.call({ workspaceId: tx.workspaceId, conversationId: id }));
    },

    async resolve(tx, member, id) {
      await handToAgent(tx, member.email, await lockConversation(tx, id), false, clock.now());
    },
  };
}

export function quietMinutes({ agents }: Setup, { agentId }: Conversation): number {
  return agents.get(agentId)?.published.escalation.handBackMinutes ?? 60;
}
