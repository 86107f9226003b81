import { LRUCache } from 'lru-cache';
import type { Inbound, InboundMessage, Sender } from '../../connectors/channel.ts';
import type { MessageContent } from '../../contract/message.ts';
import type { Agent } from '../../domain/agents/agents.ts';
import { raiseAlert } from '../../domain/alerts/alerts.ts';
import { builtInChannel } from '../../domain/channels/built-in.ts';
import { amendMessage } from '../../domain/conversations/amendments.ts';
import { type NewMessage, termsOf } from '../../domain/conversations/messages.ts';
import type { PracticeRun } from '../../domain/conversations/practice.ts';
import { takeReceipt } from '../../domain/conversations/receipts.ts';
import type { Member } from '../../domain/members/members.ts';
import { changeIdentity } from '../../domain/people/identities.ts';
import { linkCodeIn } from '../../domain/people/link-codes.ts';
import { cutIfNumberChanged, personOf } from '../../domain/people/links.ts';
import { mergePeople } from '../../domain/people/merge.ts';
import { holdersOf, identify, type Person } from '../../domain/people/people.ts';
import { setOptedOut } from '../../domain/people/recipients.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Tx } from '../../platform/database/database.ts';
import { batchedStep } from '../../platform/database/step.ts';
import { Refusal } from '../../platform/errors.ts';
import { newId } from '../../platform/ids.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Courier } from '../deliver/deliver.ts';
import type { Statuses } from '../deliver/statuses.ts';
import type { LiveChannel, Setup, Setups } from '../setup.ts';
import type { TurnRunner } from '../turn/turn-runner.ts';
import { admitEcho } from './echo.ts';
import { type Arrival, isOverCap, needsGate, throughGate } from './gate.ts';
import { batchedStore, storeWithJobs } from './store.ts';

export interface Door {
  /** Resolves once every item is safely stored, and not before: only then may the channel be told so. */
  admit(channel: LiveChannel, items: Inbound[]): Promise<void>;
  /** Gives the message's ID. */
  admitPractice(run: PracticeRun, text: string, content?: MessageContent): Promise<string>;
  /** A question from the app's panel, by a member who may use this agent and matter. Gives the message's ID. */
  admitFromPanel(
    setup: Setup,
    from: { member: Member; agent: Agent; matterId?: string },
    question: { text: string; chosen?: string },
  ): Promise<string>;
}

/** A message may come from the changed number, and an edit may be of that message. */
const ORDER: Inbound['type'][][] = [
  ['identity-change'],
  ['message', 'status', 'notice', 'consent'],
  ['amendment', 'echo'],
];

/** Where the door passes things on to. */
interface Beyond {
  turns: TurnRunner;
  courier: Courier;
  statuses: Statuses;
}

export function openDoor(platform: Platform, setups: Setups, { turns, courier, statuses }: Beyond): Door {
  const { db, vault, clock } = platform;
  const lookUp = batchedStep(db, identify);
  const store = batchedStore(platform, turns);
  // This saves most messages a trip to the database. It may be out of date, so storing checks it.
  const recentCustomers = new LRUCache<string, Person>({ max: 20_000 });

  async function personFor(
    channel: LiveChannel,
    { identities, name }: Pick<Sender, 'identities' | 'name'>,
  ): Promise<Person> {
    const { workspaceId, id: channelId } = channel;
    const people = await lookUp({ workspaceId, channelId, identities, name });
    const person = people.every(({ id }) => id === people[0].id)
      ? people[0]
      : await db.inWorkspace(workspaceId, (tx) => mergePeople(tx, people));
    const cut =
      person.memberId && (await db.inWorkspace(workspaceId, (tx) => cutIfNumberChanged(tx, person, identities)));
    return cut ? personFor(channel, { identities, name }) : person;
  }

  /** A message that was written in Foyer itself, and so has no channel's ID or address. */
  function written(text: string, content: MessageContent = {}) {
    const [id, now] = [newId(), clock.now()];
    return { id, externalId: id, address: {}, text, content, terms: termsOf(text), at: now, now };
  }

  async function admitMessage(channel: LiveChannel, inbound: InboundMessage): Promise<void> {
    const { workspaceId } = channel;
    const { externalId, sender, text, content, replyTo } = inbound;
    const { identities, name } = sender;
    const said = written(text, content);
    if (inbound.overheard && (await db.inWorkspace(workspaceId, (tx) => holdersOf(tx, identities))).length === 0)
      return;

    async function arrivalOf(person: Person): Promise<Arrival> {
      const setup = await setups.get(workspaceId);
      const agent = setup.agents.get(channel.agentId as string) as Agent;
      const message: NewMessage = {
        workspaceId,
        ...said,
        personId: person.id,
        agentId: agent.id,
        mode: 'customer',
        channelId: channel.id,
        address: sender.address,
        externalId,
        replyTo,
        // Channels stamp whole seconds. The end of that second keeps a quick answer after the reply that it answers.
        at: Math.min(said.now, inbound.at.getTime() + SECOND),
      };
      return { setup, channel, agent, member: setup.members.get(person.memberId ?? ''), inbound, message };
    }

    const key = [channel.id, ...identities.map(({ value }) => value)].join();
    const recent = recentCustomers.get(key);
    const guess = recent && (await arrivalOf(recent));
    if (guess && !needsGate(guess) && (await store({ ...guess.message, identities, name }))) return;

    const person = await personFor(channel, sender);
    recentCustomers.set(key, person.memberId ? undefined : person);
    const arrival = await arrivalOf(person);
    // One that seems to have come before may only have been overtaken by its edit, which the gate finds out.
    if (needsGate(arrival) || !(await store(arrival.message))) await throughGate(platform, courier, arrival);
  }

  async function admitOne(channel: LiveChannel, item: Inbound): Promise<unknown> {
    const { workspaceId } = channel;
    const now = clock.now();
    const once = (externalId: string, work: (tx: Tx) => Promise<unknown>) =>
      db.inWorkspace(workspaceId, async (tx) => (await takeReceipt(tx, channel.id, externalId, now)) && work(tx));

    switch (item.type) {
      case 'message':
        return admitMessage(channel, item);
      case 'status':
        return statuses.record(channel, item);
      case 'identity-change':
        return once(item.externalId, (tx) => changeIdentity(tx, channel.id, item, now));
      case 'amendment': {
        const edit = item.edit && { ...item.edit, personId: (await personFor(channel, item.edit.person)).id };
        return once(item.externalId, (tx) => amendMessage(tx, channel.id, item.originalId, edit, now));
      }
      case 'consent': {
        const { id } = await personFor(channel, item.sender);
        return once(item.externalId, (tx) => setOptedOut(tx, id, item.optedOut, Math.min(now, +item.at + SECOND)));
      }
      case 'echo': {
        const [{ id, memberId }, setup] = await Promise.all([
          personFor(channel, item.recipient),
          setups.get(workspaceId),
        ]);
        return memberId || db.inWorkspace(workspaceId, (tx) => admitEcho(tx, setup, channel, id, item, now));
      }
      case 'notice': {
        const alert = { kind: 'channel-notice', subject: `${channel.key} ${item.reason}`, text: item.reason } as const;
        return db.inWorkspace(workspaceId, (tx) => raiseAlert(tx, alert));
      }
    }
  }

  return {
    async admit(channel, items) {
      const failures: unknown[] = [];
      for (const types of ORDER) {
        const due = items.filter((item) => types.includes(item.type));
        await Promise.all(due.map((item) => admitOne(channel, item).catch((error) => failures.push(error))));
      }
      if (failures.length === 0) return;
      courier.restartDoubts();
      throw failures[0];
    },

    async admitPractice(run, text, content) {
      const message: NewMessage = { ...run, ...written(text, content), mode: 'practice' };
      await store(message);
      return message.id;
    },

    admitFromPanel(setup, { member, agent, matterId }, { text, chosen }) {
      return db.inWorkspace(setup.workspace.id, async (tx) => {
        if (linkCodeIn(text)) {
          throw new Refusal('Send that code from the WhatsApp or Slack account that you want to link.');
        }
        const channelId = await builtInChannel(tx, vault, { kind: 'panel' });
        const where = { workspaceId: tx.workspaceId, agentId: agent.id, matterId, channelId };
        const message: NewMessage = {
          ...written(text, { chosen }),
          ...where,
          personId: (await personOf(tx, member)).id,
          mode: 'member',
        };
        if (await isOverCap(tx, setup, agent, message)) {
          throw new Refusal(
            `You have asked today's ${agent.settings.dailyCap} questions here. Ask again tomorrow.`,
            'too-many',
          );
        }
        await storeWithJobs(platform, tx, [message]);
        return message.id;
      });
    },
  };
}
