import { v7 as newId } from 'uuid';
import type { Amendment, IdentityChange, Inbound, InboundMessage, Sender } from '../connectors/channel.ts';
import type { MessageContent } from '../contract/message.ts';
import { raiseAlert } from '../domain/alerts/alerts.ts';
import { amendMessage, type NewMessage, storeMessage, termsOf } from '../domain/conversations/messages.ts';
import type { PracticeRun } from '../domain/conversations/practice.ts';
import { takeReceipt } from '../domain/conversations/receipts.ts';
import { changeIdentity } from '../domain/people/identities.ts';
import { mergePeople } from '../domain/people/merge.ts';
import { identify, type Person } from '../domain/people/people.ts';
import { batched } from '../platform/batch.ts';
import { SECOND } from '../platform/clock.ts';
import type { Platform } from '../platform/platform.ts';
import type { LiveChannel, Setups } from './setup.ts';
import type { Statuses } from './statuses.ts';

export interface Door {
  /** Resolves once every item is safely stored, and not before: only then may the channel be told so. */
  admit(channel: LiveChannel, items: Inbound[]): Promise<void>;
  /** Gives the message's ID. */
  admitPractice(run: PracticeRun, text: string, content?: MessageContent): Promise<string>;
}

export function openDoor({ db, queue, clock }: Platform, setups: Setups, statuses: Statuses): Door {
  const lookUp = batched((senders: Parameters<typeof identify>[1]) => identify(db.shared, senders));

  const store = batched((messages: NewMessage[]) =>
    db.transaction(async (tx) => {
      const results = await storeMessage(tx, messages);
      const stored = messages.flatMap((message, index) => (results[index] ? [{ ...message, ...results[index] }] : []));
      const turns = stored.map(({ workspaceId, conversationId }) => ({ workspaceId, id: conversationId }));
      const withFiles = stored.filter(({ content }) => content.attachments);
      await queue.add(tx, 'turn', turns);
      await queue.add(
        tx,
        'media',
        withFiles.map(({ workspaceId, messageId }) => ({ workspaceId, id: messageId })),
      );
      for (const turn of turns) tx.onCommit(() => db.signals.publish({ topic: 'conversation', ...turn }));
      return results;
    }),
  );

  async function personFor(workspaceId: string, { identities, name }: Sender): Promise<Person> {
    const people = await lookUp({ workspaceId, identities, name });
    if (people.every((person) => person.id === people[0].id)) return people[0];
    return db.inWorkspace(workspaceId, (tx) => mergePeople(tx, people));
  }

  async function admitMessage(channel: LiveChannel, message: InboundMessage): Promise<void> {
    const { workspaceId } = channel;
    const { externalId, sender, text, content, replyTo } = message;
    const [id, now] = [newId(), clock.now()];
    const person = await personFor(workspaceId, sender);
    const { members } = await setups.get(workspaceId);
    await store({
      workspaceId,
      personId: person.id,
      agentId: channel.agentId as string,
      mode: person.memberId && members.has(person.memberId) ? 'member' : 'customer',
      channelId: channel.id,
      address: sender.address,
      id,
      externalId,
      replyTo,
      text,
      content,
      terms: termsOf(text),
      // Channels stamp whole seconds. The end of that second keeps a quick answer after the reply that it answers.
      at: Math.min(now, message.at.getTime() + SECOND),
      now,
    });
  }

  function admitChange(channel: LiveChannel, change: IdentityChange | Amendment): Promise<void> {
    return db.inWorkspace(channel.workspaceId, async (tx) => {
      if (!(await takeReceipt(tx, channel.id, change.externalId, clock.now()))) return;
      if (change.type === 'amendment') await amendMessage(tx, channel.id, change);
      else await changeIdentity(tx, channel.id, change, clock.now());
    });
  }

  function admitOne(channel: LiveChannel, item: Inbound): Promise<unknown> {
    switch (item.type) {
      case 'message':
        return admitMessage(channel, item);
      case 'status':
        return statuses.record(channel, item);
      case 'identity-change':
      case 'amendment':
        return admitChange(channel, item);
      case 'notice':
        return db.inWorkspace(channel.workspaceId, (tx) =>
          raiseAlert(tx, { kind: 'channel-notice', subject: `${channel.key} ${item.reason}`, text: item.reason }),
        );
    }
  }

  return {
    async admit(channel, items) {
      const failures: unknown[] = [];
      // A message may come from the changed number, and an edit may be of that message.
      for (const types of [['identity-change'], ['message', 'status', 'notice'], ['amendment']]) {
        const due = items.filter((item) => types.includes(item.type));
        await Promise.all(due.map((item) => admitOne(channel, item).catch((error) => failures.push(error))));
      }
      if (failures.length === 0) return;
      statuses.missedSome();
      throw failures[0];
    },

    async admitPractice(run, text, content = {}) {
      const [id, now] = [newId(), clock.now()];
      await store({
        ...run,
        mode: 'practice',
        address: {},
        id,

        externalId: id,
        text,
        content,
        terms: termsOf(text),
        at: now,
        now,
      });
      return id;
    },
  };
}
