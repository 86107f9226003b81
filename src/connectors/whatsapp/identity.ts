import type { Address, Identity, Sender } from '../channel.ts';
import { string } from '../fields.ts';

/**
 * Where a mobile's `wa_id` and its dialled form can differ, and how both become the form that is dialled today.
 * Argentina is not here: without its 9, a mobile cannot be told from a landline.
 */
const DIALLED_FORMS: [RegExp, string][] = [
  // Older Brazilian accounts lack the ninth digit. Landlines start with 2 to 5 and never had one.
  [/^(55\d\d)([6-9]\d{7})$/, '$19$2'],
  [/^521(\d{10})$/, '52$1'],
];

/** One identity for a phone, whether it is written as E.164 or as a `wa_id`. */
export function phoneIdentity(e164OrWaId: string): Identity {
  const digits = e164OrWaId.replace(/\D/g, '');
  const form = DIALLED_FORMS.find(([pattern]) => pattern.test(digits));
  return { kind: 'phone', value: `+${form ? digits.replace(...form) : digits}` };
}

/** Whoever has this business-scoped user ID, this `wa_id`, or both. */
export function readSender(userIdField: unknown, waIdField: unknown, name?: string): Sender | undefined {
  const userId = string(userIdField);
  const waId = string(waIdField)?.match(/^\+?(\d{5,20})$/)?.[1];
  const sender: Sender = { identities: [], address: {}, name };
  if (userId) {
    sender.identities.push({ kind: 'whatsapp-user', value: userId });
    sender.address.userId = userId;
  }
  if (waId) {
    sender.identities.push(phoneIdentity(waId));
    sender.address.waId = waId;
  }
  return sender.identities.length > 0 ? sender : undefined;
}

/** Without the plus, Meta may put the business's own country code in front. */
export function recipientOf({ waId, userId }: Address): { to: string } | { recipient?: string } {
  return waId ? { to: `+${waId}` } : { recipient: userId };
}

/** Meta's list of a test number's recipients can hold a mobile in another form than its `wa_id`. */
export function listedForm({ waId }: Address): Address | undefined {
  const listed = waId && phoneIdentity(waId).value.slice(1).replace(/^549/, '54');
  return listed && listed !== waId ? { waId: listed } : undefined;
}
