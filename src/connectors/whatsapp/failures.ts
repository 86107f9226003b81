import type { SendFailure } from '../channel.ts';
import { type Fields, fields, string } from '../fields.ts';

const GRANT_PERMISSIONS =
  'The access token lacks a permission. Give its system user this WhatsApp account and whatsapp_business_messaging.';

/** Meta's error codes by what they call for. Its HTTP statuses and error types are not to be relied on. */
const CAUSES: Record<SendFailure['kind'], [codes: number[], reason: string][]> = {
  'channel-throttled': [
    [[130429], 'This number is sending faster than WhatsApp allows. If it keeps happening, lower sendsPerSecond.'],
    [[4, 80007], 'The app or the account has made more calls than Meta allows for now.'],
  ],
  'person-throttled': [[[131056], 'Too many messages went to this person in a short time.']],
  temporary: [[[2, 133004, 131016, 131057, 2494100], 'WhatsApp is unavailable for the moment.']],
  unknown: [[[1, 131000], 'Something went wrong at WhatsApp, and it did not say what.']],
  'window-closed': [[[131047], 'The person last wrote over 24 hours ago. Send a template, or wait until they write.']],
  'opted-out': [[[131050], 'The person has stopped marketing messages from this business. Only they can resume them.']],
  'channel-stopped': [
    [[0, 190], "The access token has expired or was revoked. Make a system user's token and save it in the channel."],
    [[3, 10, 131005], GRANT_PERMISSIONS],
    [[368, 131031], 'Meta has restricted or locked the account. See why, and appeal, in Business Support Home.'],
    [[131042], 'Meta cannot charge the account. Add or mend its payment method in WhatsApp Manager.'],
    [[133010, 131045], 'The number is not registered with the Cloud API. Register it with its two-step PIN.'],
    [[33], 'The number was deleted from the account. Add it again and save its new phone number ID.'],
    [[131037], "The number's display name is not approved. Submit one in WhatsApp Manager."],
  ],
  'account-limited': [
    [[131048], 'Meta limits this number because people reported its messages. See its quality in WhatsApp Manager.'],
    [[131064], 'Meta limits the account for templates in the wrong category. Correct them in WhatsApp Manager.'],
    [[131063], 'Marketing messages are switched off for this account. Switch them on in WhatsApp Manager.'],
  ],
  permanent: [
    [[131049], 'Meta held this back because the person gets many marketing messages. Wait at least 24 hours.'],
    [[130472], 'Meta held this back because the person is part of an experiment. Wait until they write.'],
    [[131026], 'The person is not on WhatsApp, has an old app or has not accepted its terms. Reach them another way.'],
    [[130403], 'This business has blocked the person. Unblock them to write to them.'],
    [[130497], "The account may not write to people in this person's country."],
    [[131021], 'A number cannot write to itself. Try from another phone.'],
    [[131030], "A test number reaches only its listed recipients. Add this one in the Meta app's API setup."],
    [[131062], "This kind of message needs the person's phone number, which they have not shared."],
    [[137000], "The person's identity key has changed. Wait until they write again."],
    [[100, 131008, 131009, 131051, 135000], "WhatsApp found the request invalid. Check the channel's IDs."],
    [[132000, 132012, 132018], 'The values do not fit the template. Compare them with it in WhatsApp Manager.'],
    [[132001], 'No approved template has this name and language. Check both in WhatsApp Manager.'],
    [[132005], 'The template is too long once it is filled in. Shorten its values.'],
    [[132007, 132015, 132016], 'Meta has paused, disabled or refused the template. Edit it, or use another.'],
    [[131052], "WhatsApp could not fetch the person's file. Ask them to send it another way."],
    [[131053], 'WhatsApp refused the file. Check its type and size.'],
    [[132068, 132069], 'Meta has blocked or throttled the form. Ask in plain text instead.'],
  ],
};

type Cause = Pick<SendFailure, 'kind' | 'reason'>;

const BY_CODE = new Map<number, Cause>(
  Object.entries(CAUSES).flatMap(([kind, causes]) =>
    causes.flatMap(([codes, reason]) => codes.map((code) => [code, { kind, reason } as Cause] as const)),
  ),
);

function causeOf(code: number): Cause {
  if (code >= 200 && code <= 299) return { kind: 'channel-stopped', reason: GRANT_PERMISSIONS };
  return BY_CODE.get(code) ?? { kind: 'permanent', reason: 'WhatsApp refused the request.' };
}

/** What one of Meta's errors means, whether it came in a response or in a later status. */
export function readFailure(error: Fields): SendFailure {
  const code = string(error.code);
  const { kind, reason } = causeOf(Number(code));
  const details = string(fields(error.error_data).details) ?? string(error.message) ?? string(error.title);
  const fromMeta = [details && `Meta says: ${details}`, code && `(error ${code})`];
  return { kind, code, reason: [reason, ...fromMeta].filter(Boolean).join(' ') };
}
