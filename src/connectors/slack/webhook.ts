import { type Attachment, kindOfFile, type MessageContent } from '../../contract/message.ts';
import type { Inbound, Sender } from '../channel.ts';
import { type Fields, fields, list, parseFields, string, time } from '../fields.ts';
import { fromMrkdwn, mentions, unescaped } from './mrkdwn.ts';

/** A post's metadata has this type, ending in its delivery's ID: Slack may leave the payload out of an event. */
export const DELIVERY_EVENT = 'foyer_delivery_';

const DROPPING_EVENTS =
  'Slack is dropping messages, as the app gets over 30,000 events an hour. Take it out of the busiest Slack channels.';

const SAID_BY_A_PERSON = new Set<unknown>([undefined, 'file_share', 'thread_broadcast', 'me_message']);

/** A message's `ts` is unique only in its channel. Both copies of a mention share it, unlike their event IDs. */
export function externalIdOf(channel: string, ts: string): string {
  return `${channel}:${ts}`;
}

/** Reads an event or an interaction. Never throws. `botUserId` is for an envelope that does not name the bot. */
export function readSlackRequest(
  body: Buffer,
  contentType: string | undefined,
  botUserId: string | undefined,
): { challenge?: string; items: Inbound[] } {
  const isForm = contentType?.toLowerCase().startsWith('application/x-www-form-urlencoded');
  const payload = parseFields(isForm ? (new URLSearchParams(body.toString()).get('payload') ?? '') : body.toString());
  switch (payload.type) {
    case 'url_verification':
      return { challenge: string(payload.challenge), items: [] };
    case 'event_callback':
      return { items: readEvent(payload, botIn(payload) ?? botUserId) };
    case 'app_rate_limited':
      return { items: [{ type: 'notice', reason: DROPPING_EVENTS }] };
    case 'block_actions':
      return { items: list(payload.actions).flatMap((action) => readPress(payload, action)) };
    default:
      return { items: [] };
  }
}

/** Whether this is an event that does not name the bot. Nothing else needs to know it. */
export function lacksBotUserId(body: Buffer): boolean {
  const payload = parseFields(body.toString());
  return payload.type === 'event_callback' && !botIn(payload);
}

function botIn({ authorizations }: Fields): string | undefined {
  return string(list(authorizations).find(({ is_bot }) => is_bot)?.user_id);
}

function readEvent(envelope: Fields, botUserId: string | undefined): Inbound[] {
  const event = fields(envelope.event);
  const [team, channel] = [string(envelope.team_id), string(event.channel)];
  if (!team || !channel || (event.type !== 'message' && event.type !== 'app_mention')) return [];

  const message = event.subtype === 'message_changed' ? fields(event.message) : event;
  const [user, ts, threadTs] = [string(message.user), string(message.ts), string(message.thread_ts)];
  if (!user || !ts) return [];
  const externalId = externalIdOf(channel, ts);
  if (user === botUserId) return readEcho(externalId, fields(message.metadata));
  if (event.bot_id || user === 'USLACKBOT' || !SAID_BY_A_PERSON.has(event.subtype)) return [];

  const mrkdwn = string(event.text) ?? '';
  const place = { team, channel, user, ts, threadTs };
  const isAddressed = isDirect(channel) || event.type === 'app_mention' || mentions(mrkdwn, botUserId);
  if (!isAddressed && !threadTs) return [];

  const attachments = list(event.files).flatMap(readFile);
  return [
    {
      type: 'message',
      externalId,
      sender: senderAt(place),
      at: time(ts),
      text: fromMrkdwn(mrkdwn, botUserId),
      content: { ...speakerAt(place), ...(attachments.length > 0 && { attachments }), ...readShared(event) },
      ...(!isAddressed && { overheard: true }),
    },
  ];
}

/** Our own post coming back proves that a send of unknown outcome went out. */
function readEcho(externalId: string, metadata: Fields): Inbound[] {
  const type = string(metadata.event_type);
  if (!type?.startsWith(DELIVERY_EVENT)) return [];
  return [{ type: 'status', externalId, deliveryId: type.slice(DELIVERY_EVENT.length), state: 'sent' }];
}

function readFile(file: Fields): Attachment[] {
  const source = string(file.id);
  if (!source) return [];
  const mimeType = string(file.mimetype) ?? 'application/octet-stream';
  const name = string(file.name);
  if (file.subtype !== 'slack_audio') return [{ kind: kindOfFile(mimeType), mimeType, name, source }];
  // Slack labels some voice clips as video, though they hold only sound.
  return [{ kind: 'voice', mimeType: mimeType.replace(/^video/, 'audio'), name, source }];
}

/** A forwarded message arrives beside the text, which may be empty. */
function readShared(event: Fields): MessageContent {
  const shared = string(list(event.attachments).find(({ is_share }) => is_share)?.text);
  return shared ? { quoted: fromMrkdwn(shared, undefined) } : {};
}

function readPress(payload: Fields, action: Fields): Inbound[] {
  const container = fields(payload.container);
  const [team, user] = [string(fields(payload.team).id), string(fields(payload.user).id)];
  const [channel, ts] = [string(container.channel_id), string(container.message_ts)];
  const [chosen, pressedAt] = [string(action.value), string(action.action_ts)];
  if (!team || !user || !channel || !ts || !chosen || !pressedAt) return [];

  const place = { team, channel, user, ts, threadTs: string(fields(payload.message).thread_ts ?? container.thread_ts) };
  return [
    {
      type: 'message',
      externalId: `${externalIdOf(channel, pressedAt)}:${user}`,
      sender: senderAt(place),
      at: time(pressedAt),
      text: unescaped(string(fields(action.text).text) ?? chosen),
      content: { ...speakerAt(place), chosen },
      replyTo: externalIdOf(channel, ts),
    },
  ];
}

interface Place {
  team: string;
  channel: string;
  user: string;
  ts: string;
  threadTs?: string;
}

/** Mentions and presses do not say what kind of channel they are in, but its ID does. */
function isDirect(channel: string): boolean {
  return channel.startsWith('D');
}

/** Others can read a thread, so it stands in for the person and never leads to their own conversation. */
function senderAt({ team, channel, user, ts, threadTs }: Place): Sender {
  if (isDirect(channel)) {
    const address = { channel, ...(threadTs && { threadTs }) };
    return { identities: [{ kind: 'slack-user', value: `${team}:${user}` }], address };
  }
  const address = { channel, threadTs: threadTs ?? ts };
  return { identities: [{ kind: 'slack-thread', value: `${team}:${channel}:${address.threadTs}` }], address };
}

function speakerAt({ channel, user }: Place): MessageContent {
  return isDirect(channel) ? {} : { speaker: user };
}
