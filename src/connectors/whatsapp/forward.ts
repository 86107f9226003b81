import { createHash, createHmac } from 'node:crypto';
import type { WhatsAppSettings } from '../../contract/channel.ts';
import { SECOND } from '../../platform/clock.ts';
import { type Outbound, OutboundError } from '../../platform/outbound.ts';
import type { Inbound, Sender } from '../channel.ts';
import { type Fields, fields, list, string } from '../fields.ts';
import { readSender } from './identity.ts';
import { type Change, findSender, readItems } from './webhook.ts';

/** Names the channel that forwards, so that Foyer knows its own forwards under any address. */
export const FORWARDED_BY = 'foyer-forwarded-by';
export const LOOP_DETECTED = 508;

/** Meta allows less, but a bot that answers its customer before it answers the webhook must not be asked twice. */
const TIMEOUT_MS = 30 * SECOND;

/** The lists in a change that have an entry for each person. */
const LISTS = ['messages', 'statuses', 'message_echoes', 'user_preferences', 'user_id_update'];

/** One entry of a change as Meta wrote it, or the whole of a change that has none. */
export interface Piece {
  list?: string;
  entry: Fields;
  /** The same when Meta delivers it again. */
  digest: string;
  /** Whom it is about. Nobody, for a group or the account. */
  person?: Sender;
  /** What Foyer makes of it, if anything. */
  item?: Inbound;
}

export function splitChange({ field, value, items }: Change): Piece[] {
  const rest = withoutLists(value);
  const pieces = LISTS.flatMap((name) =>
    list(value[name]).map((entry) => {
      const [item] = readItems(field, { ...rest, [name]: [entry] });
      return { list: name, entry, digest: digestOf(entry), person: personIn(entry, item, value), item };
    }),
  );
  return pieces.length > 0 ? pieces : [{ entry: value, digest: digestOf([field, value]), item: items[0] }];
}

function personIn(entry: Fields, item: Inbound | undefined, value: Fields): Sender | undefined {
  if (entry.group_id || entry.recipient_type === 'group') return undefined;
  if (item && 'sender' in item) return item.sender;
  return (
    readSender(entry.to_user_id ?? entry.recipient_user_id, entry.to ?? entry.recipient_id) ??
    findSender(entry, list(value.contacts))
  );
}

/** A webhook with this one change, which tells of nobody but these pieces' people. */
export function wrapPieces({ businessAccountId, field, value }: Omit<Change, 'items'>, pieces: Piece[]): string {
  const kept = withoutLists(value);
  for (const { list: name, entry } of pieces) if (name) kept[name] = [...list(kept[name]), entry];
  if (value.contacts && pieces.some((piece) => piece.list)) {
    const known = pieces.flatMap(({ entry, person }) => [entry.from, ...Object.values(person?.address ?? {})]);
    const isTheirs = (contact: Fields) => [contact.wa_id, contact.user_id].some((id) => id && known.includes(id));
    kept.contacts = list(value.contacts).filter(isTheirs);
  }
  const entry = [{ id: businessAccountId, changes: [{ value: kept, field }] }];
  return asMetaWrites({ object: 'whatsapp_business_account', entry });
}

/** The status of a send that never was, which any bot must already take and ignore. */
export function trialWebhook({ businessAccountId, phoneNumberId }: WhatsAppSettings, now: number): string {
  const value = { messaging_product: 'whatsapp', metadata: { phone_number_id: phoneNumberId } };
  const timestamp = String(Math.floor(now / SECOND));
  const entry = { id: 'wamid.foyer-test', status: 'sent', timestamp, recipient_id: '0' };
  return wrapPieces({ businessAccountId, field: 'messages', value }, [{ list: 'statuses', entry, digest: '' }]);
}

/** One try, signed as Meta would sign it. Returns why it failed, if it did. */
export async function postForward(
  outbound: Outbound,
  channel: { id: string; settings: WhatsAppSettings },
  url: string,
  body: string,
): Promise<string | undefined> {
  const sign = (hash: string) => `${hash}=${createHmac(hash, channel.settings.appSecret).update(body).digest('hex')}`;
  const headers = {
    'content-type': 'application/json',
    'x-hub-signature': sign('sha1'),
    'x-hub-signature-256': sign('sha256'),
    [FORWARDED_BY]: channel.id,
  };
  try {
    const { status } = await outbound.request(url, { method: 'POST', headers, body, timeoutMs: TIMEOUT_MS });
    if (status === LOOP_DETECTED) return OWN_ADDRESS;
    return status >= 200 && status < 300 ? undefined : `${new URL(url).host} answered with status ${status}.`;
  } catch (error) {
    if (error instanceof OutboundError) return error.message;
    throw error;
  }
}

export const OWN_ADDRESS = "This is Foyer's own address. Give the address of the bot that Foyer replaces.";

/** From a number's `webhook_configuration`: its own address wins over its account's, and that over its app's. */
export function webhookAddressIn(number: Fields): string | undefined {
  const { phone_number, whatsapp_business_account, application } = fields(number.webhook_configuration);
  return string(phone_number) ?? string(whatsapp_business_account) ?? string(application);
}

const withoutLists = (value: Fields): Fields =>
  Object.fromEntries(Object.entries(value).filter(([name]) => !LISTS.includes(name)));

const digestOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('base64url');

/** Some bots check the signature against their own rewriting of the body, which imitates Meta's escapes. */
function asMetaWrites(envelope: object): string {
  return JSON.stringify(envelope)
    .replaceAll('/', '\\/')
    .replace(/[<@%\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
