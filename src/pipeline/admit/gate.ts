import { DateTime } from 'luxon';
import { consentIn } from '../../agent/consent.ts';
import { languageOf } from '../../agent/language.ts';
import type { InboundMessage } from '../../connectors/channel.ts';
import { fixedText, languagesOf } from '../../contract/texts.ts';
import type { Agent } from '../../domain/agents/agents.ts';
import { receive } from '../../domain/conversations/amendments.ts';
import type { NewMessage } from '../../domain/conversations/messages.ts';
import { returnReceipts } from '../../domain/conversations/receipts.ts';
import { addNotice } from '../../domain/deliveries/notices.ts';
import type { Member } from '../../domain/members/members.ts';
import { linkCodeIn, spendLinkCode } from '../../domain/people/link-codes.ts';
import { link } from '../../domain/people/links.ts';
import { countMessagesSince, meetRecipient, rememberVisitor, setOptedOut } from '../../domain/people/recipients.ts';
import { HOUR, MINUTE } from '../../platform/clock.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';
import { mayUse } from '../access.ts';
import type { Courier } from '../deliver/deliver.ts';
import type { LiveChannel, Setup } from '../setup.ts';
import { passToMatter } from './matter-choice.ts';
import { storeWithJobs } from './store.ts';
import type { Visit } from './visit.ts';

const REFUSE_EVERY_MS = 10 * MINUTE;
const GUESSES_AN_HOUR = 5;
const MODE_COMMAND = /^\/(customer|staff)$/i;

export interface Arrival {
  setup: Setup;
  channel: LiveChannel;
  agent: Agent;
  member: Member | undefined;
  inbound: InboundMessage;
  message: NewMessage;
}

/** An ordinary message from a customer to a public agent has nothing to be decided, and is stored as it is. */
export function needsGate({ agent, member, message: { text } }: Arrival): boolean {
  return agent.settings.access === 'members' || Boolean(member || linkCodeIn(text) || consentIn(text));
}

/** Decides whether a message gets a turn, a refusal or a menu, and records that, all in one transaction. */
export function throughGate(platform: Platform, courier: Courier, arrival: Arrival): Promise<void> {
  const { channel } = arrival;
  return platform.db.inWorkspace(channel.workspaceId, async (tx) => {
    const message = await receive(tx, channel.id, arrival.message, arrival.message.now);
    if (!message) return;
    const visitor = await meetRecipient(tx, message, message.address, message.at);
    await decide(beginVisit(platform, courier, tx, { ...arrival, message }, visitor), arrival);
    await rememberVisitor(tx, message, visitor);
  });
}

function beginVisit(platform: Platform, courier: Courier, tx: Tx, arrival: Arrival, visitor: Visit['visitor']): Visit {
  const { setup, agent, channel, message } = arrival;
  const rewrites = [agent.published.texts, setup.workspace.texts];
  const language = languageOf(message.text, undefined, languagesOf(rewrites));
  const text: Visit['text'] = (name) => fixedText(name, language, ...rewrites);
  return {
    tx,
    setup,
    agent,
    message,
    visitor,
    text,
    async tell(words, choices) {
      const lane = { workspaceId: message.workspaceId, channelId: channel.id, personId: message.personId };
      const labels = { listButton: text('listButton'), choose: text('choose') };
      await addNotice(tx, lane, channel.render({ text: words, choices, labels }), message.now);
      tx.onCommit(() => courier.wake(lane));
    },
    async pass(messages) {
      // Storing a message takes its receipt anew.
      if (messages.some(({ id }) => id === message.id)) await returnReceipts(tx, channel.id, [message.externalId]);
      await storeWithJobs(platform, tx, messages);
    },
  };
}

async function decide(visit: Visit, { member, inbound }: Arrival): Promise<void> {
  const { tx, agent, message, visitor } = visit;
  const code = linkCodeIn(message.text);
  if (code) return tryCode(visit, code, inbound);
  if (!mayUse(agent, member)) return inbound.overheard ? undefined : refuse(visit);

  const consent = consentIn(message.text);
  const changed = consent && (await setOptedOut(tx, message.personId, consent === 'stop', message.now));
  // From someone who never opted out, "start" is just a word.
  if (consent === 'stop' || changed) message.content = { ...message.content, consent };
  if (!member) return visit.pass([message]);

  if (agent.settings.access === 'public') {
    const mode = MODE_COMMAND.exec(message.text.trim())?.[1]?.toLowerCase();
    if (mode) visitor.asCustomer = mode === 'customer';
    if (mode) return visit.tell(visit.text(visitor.asCustomer ? 'nowCustomer' : 'nowStaff'));
    if (visitor.asCustomer) return visit.pass([message]);
  }

  message.mode = 'member';
  if (await isOverCap(visit.tx, visit.setup, agent, message)) return throttled(visit, 'cappedAt', 'capped');
  return agent.settings.access === 'members' ? passToMatter(visit, member) : visit.pass([message]);
}

/** The same bytes and the same throttle, whatever the reason. */
const refuse = (visit: Visit) => throttled(visit, 'refusedAt', 'refused');

async function throttled(
  { visitor, message, tell, text }: Visit,
  last: 'refusedAt' | 'cappedAt',
  name: 'refused' | 'capped',
) {
  if (message.now < (visitor[last] ?? 0) + REFUSE_EVERY_MS) return;
  visitor[last] = message.now;
  await tell(text(name));
}

async function tryCode(visit: Visit, code: string, { sender, content }: InboundMessage): Promise<void> {
  const { tx, setup, agent, message, visitor } = visit;
  visitor.guessedAt = [...(visitor.guessedAt ?? []).filter((at) => at > message.now - HOUR), message.now].slice(
    -GUESSES_AN_HOUR - 1,
  );
  const memberId = visitor.guessedAt.length <= GUESSES_AN_HOUR && (await spendLinkCode(tx, code, message.now));
  // A code that was posted where others can read it is used up, and links nobody.
  const member = memberId && !content.speaker ? setup.members.get(memberId) : undefined;
  if (!member) return agent.settings.access === 'members' ? refuse(visit) : visit.tell(visit.text('linkFailed'));

  message.personId = (await link(tx, member.email, member, sender.identities)).id;
  // The account may have been another member's, with a question of theirs still waiting.
  Object.assign(visitor, { choosing: undefined, matter: undefined, asCustomer: undefined });
  await meetRecipient(tx, message, message.address, message.now);
  await visit.tell(visit.text('linked'));
}

export async function isOverCap(tx: Tx, { workspace }: Setup, agent: Agent, message: NewMessage): Promise<boolean> {
  const midnight = DateTime.fromMillis(message.now, { zone: workspace.timezone }).startOf('day').toMillis();
  return (await countMessagesSince(tx, message, midnight)) >= agent.settings.dailyCap;
}
