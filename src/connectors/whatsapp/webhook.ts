import type { Inbound, InboundStatus, Sender } from '../channel.ts';
import { type Fields, fields, joined, list, parseFields, string, time } from '../fields.ts';
import { readContent } from './content.ts';
import { readFailure } from './failures.ts';
import { readSender } from './identity.ts';

export { phoneIdentity } from './identity.ts';

/** One change in a webhook. Events of the whole account name no number. */
export interface Change {
  phoneNumberId?: string;
  businessAccountId: string;
  items: Inbound[];
  /** As Meta wrote them, for forwarding. */
  field: unknown;
  value: Fields;
}

/** Never throws, and an item that makes no sense does not cost its neighbours. */
export function readWebhook(body: Buffer): Change[] {
  const envelope = parseFields(body.toString());
  if (envelope.object !== 'whatsapp_business_account') return [];
  return list(envelope.entry).flatMap((entry) =>
    list(entry.changes).map((change) => {
      const value = fields(change.value);
      return {
        phoneNumberId: string(fields(value.metadata).phone_number_id),
        businessAccountId: string(entry.id) ?? '',
        items: readItems(change.field, value).filter((item) => item !== undefined),
        field: change.field,
        value,
      };
    }),
  );
}

const TAKEN_BY_ANOTHER: Inbound = {
  type: 'notice',
  reason:
    'Meta routes chats on this number to another responder, so Foyer does not answer them. See its Conversation Routing.',
};

/** The field decides, since imported history also arrives as `messages` and must not be answered. */
export function readItems(field: unknown, value: Fields): (Inbound | undefined)[] {
  switch (field) {
    case 'messages': {
      const contacts = list(value.contacts);
      const messages = list(value.messages).map((message) => readMessage(message, contacts));
      return [...messages, ...list(value.statuses).map(readStatus)];
    }
    case 'user_id_update':
      return list(value.user_id_update).map(readUserIdUpdate);
    case 'smb_message_echoes':
      return list(value.message_echoes).map(readEcho);
    case 'user_preferences':
      return list(value.user_preferences).map(readPreference);
    case 'account_update':
      return [readAccountUpdate(value)];
    case 'standby':
      return [TAKEN_BY_ANOTHER];
    case 'messaging_handovers':
      return value.type === 'control_taken' ? [TAKEN_BY_ANOTHER] : [];
    default:
      return [];
  }
}

const CONTENT_UNAVAILABLE = '131060';
/** The real message may follow its placeholder under the same ID, and must not then be taken for a duplicate. */
const PLACEHOLDER = '#placeholder';

/** Meta's own ID of an inbound message. */
export function messageIdOf(externalId: string): string {
  return externalId.replace(PLACEHOLDER, '');
}

function readMessage(message: Fields, contacts: Fields[]): Inbound | undefined {
  const id = string(message.id);
  if (!id || message.group_id) return undefined;
  if (message.type === 'system') return readSystemMessage(id, message);
  const sender = findSender(message, contacts);
  if (message.type === 'edit' || message.type === 'revoke') {
    const amendment = readAmendment(id, message, sender);
    if (amendment || message.type === 'revoke') return amendment;
  }

  const said = readContent(message);
  if (!sender || !said) return undefined;
  const isPlaceholder = said.content.unreadable && string(list(message.errors)[0]?.code) === CONTENT_UNAVAILABLE;
  return {
    type: 'message',
    externalId: isPlaceholder ? id + PLACEHOLDER : id,
    sender,
    at: time(message.timestamp),
    ...said,
    replyTo: string(fields(message.context).id),
  };
}

export function findSender({ from, from_user_id: userId }: Fields, contacts: Fields[]): Sender | undefined {
  const contact = contacts.find((one) => (userId && one.user_id === userId) || (from && one.wa_id === from)) ?? {};
  const profile = fields(contact.profile);
  return readSender(userId || contact.user_id, from || contact.wa_id, string(profile.name) ?? string(profile.username));
}

function readAmendment(externalId: string, message: Fields, person: Sender | undefined): Inbound | undefined {
  const body = fields(message[String(message.type)]);
  const originalId = string(body.original_message_id);
  if (!originalId) return undefined;
  if (message.type === 'revoke') return { type: 'amendment', externalId, originalId };
  const edited = readContent(fields(body.message));
  if (!person || !edited || (edited.content.unreadable && !edited.text)) return undefined;
  return {
    type: 'amendment',
    externalId,
    originalId,
    edit: { text: edited.text, at: time(message.timestamp), person },
  };
}

function readEcho(echo: Fields): Inbound | undefined {
  const externalId = string(echo.id);
  if (!externalId || echo.group_id) return undefined;
  const recipient = readSender(echo.to_user_id, echo.to);
  if (echo.type === 'edit' || echo.type === 'revoke') return readAmendment(externalId, echo, recipient);
  const said = readContent(echo);
  return recipient && said && { type: 'echo', externalId, recipient, at: time(echo.timestamp), ...said };
}

function readPreference({ user_id, wa_id, category, value, timestamp }: Fields): Inbound | undefined {
  const sender = readSender(user_id, wa_id);
  if (!sender || category !== 'marketing_messages' || (value !== 'stop' && value !== 'resume')) return undefined;
  // This event has no ID of its own.
  const externalId = joined(['user_preferences', sender.identities[0]?.value, value, timestamp], ':');
  return { type: 'consent', externalId, sender, at: time(timestamp), optedOut: value === 'stop' };
}

function readSystemMessage(externalId: string, message: Fields): Inbound | undefined {
  const system = fields(message.system);
  const before = readSender(system.previous_user_id ?? message.from_user_id, message.from);
  return identityChange(externalId, before, readSender(system.user_id, system.wa_id ?? system.new_wa_id));
}

function readUserIdUpdate(update: Fields): Inbound | undefined {
  const { previous, current } = fields(update.user_id);
  // This event has no ID of its own.
  const externalId = joined(['user_id_update', previous, current], ':');
  return identityChange(externalId, readSender(previous, undefined), readSender(current, update.wa_id));
}

function identityChange(externalId: string, before?: Sender, sender?: Sender): Inbound | undefined {
  if (!before || !sender) return undefined;
  const previous = before.identities.filter((old) => !sender.identities.some(({ value }) => value === old.value));
  return previous.length > 0 ? { type: 'identity-change', externalId, previous, sender } : undefined;
}

const STATES = new Map<unknown, InboundStatus['state']>([
  ['sent', 'sent'],
  ['delivered', 'delivered'],
  ['read', 'read'],
  ['played', 'read'],
  ['failed', 'failed'],
]);

function readStatus(status: Fields): Inbound | undefined {
  const externalId = string(status.id);
  const state = STATES.get(status.status);
  if (!externalId || !state || status.recipient_type === 'group') return undefined;
  const pricing = fields(status.pricing);
  const charged = state !== 'failed' && (pricing.type ? pricing.type === 'regular' : pricing.billable === true);
  return {
    type: 'status',
    externalId,
    deliveryId: string(status.biz_opaque_callback_data),
    state,
    failure: state === 'failed' ? readFailure(list(status.errors)[0] ?? {}) : undefined,
    billedAs: charged ? string(pricing.category) : undefined,
  };
}

const GRAVE_EVENTS = new Map<unknown, string>([
  ['ACCOUNT_VIOLATION', 'Meta says that the WhatsApp account broke its policy'],
  ['ACCOUNT_RESTRICTION', 'Meta has restricted the WhatsApp account'],
  ['DISABLED_UPDATE', 'Meta has disabled the WhatsApp account, or is about to'],
  ['ACCOUNT_DELETED', 'The WhatsApp account was deleted'],
  ['PARTNER_REMOVED', 'The WhatsApp account is no longer shared with a partner, which may cut off this channel'],
  ['ACCOUNT_OFFBOARDED', 'The WhatsApp account was taken off the Cloud API'],
]);

function readAccountUpdate(update: Fields): Inbound | undefined {
  const event = GRAVE_EVENTS.get(update.event);
  const ban = fields(update.ban_info).waba_ban_state;
  if (!event || ban === 'REINSTATE') return undefined;
  const restrictions = list(update.restriction_info).map((info) => info.restriction_type);
  const details = joined([ban, fields(update.violation_info).violation_type, ...restrictions], ', ');
  return { type: 'notice', reason: `${event}${details && ` (${details})`}. See Meta's Business Support Home.` };
}
