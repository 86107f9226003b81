import { parsePhoneNumberFromString } from 'libphonenumber-js';
import { z } from 'zod';

/** How a thing is named in the workspace file and in addresses. */
export const Key = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]{0,63}$/, 'Use up to 64 lower-case letters, digits, "-" and "_", such as "sales-desk".');

export const Name = z.string().trim().min(1).max(200);

export const Email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .pipe(z.email('Write an email address, such as ana@example.com.'));

/** As in the United States and India, where a number's first digits often pass for another country's code. */
const LOCAL_NUMBER_DIGITS = 10;

/** A number as people type it, kept as E.164. */
export const Phone = z.string().transform((typed, context) => {
  const text = typed.replace(/^[^+\p{Nd}]+/u, '').replace(/^[0٠۰]{2}/, '+');
  const hasPlus = text.startsWith('+');
  const number = parsePhoneNumberFromString(hasPlus ? text : `+${text}`);
  if (hasPlus && number?.isPossible()) return String(number.number);

  // Spreadsheets drop the plus. "(51) 98765-4321" starts with an area code.
  const isTooLongForLocal = number && number.number.slice(1).length > LOCAL_NUMBER_DIGITS;
  if (isTooLongForLocal && number.isValid() && !typed.trim().startsWith('(')) return String(number.number);

  const cause = hasPlus
    ? 'This number has too few or too many digits, or an unknown country code.'
    : 'It is not clear which country this number is in.';
  context.addIssue({
    code: 'custom',
    message: `${cause} Write it with "+" and its country code, such as "+971 50 123 4567".`,
  });
  return z.NEVER;
});

export const WebAddress = z
  .url({ protocol: /^https?$/, error: 'Write a full address, starting with https:// or http://.' })
  .max(2000)
  .refine((url) => !/^[^/]*\/\/[^/?#]*@/.test(url), 'Leave the user name and password out of the address.');

/** Empty means not set, so that a starter loads with no environment variables. */
export const Secret = z.string().trim().max(4000).default('');

export const LanguageCode = z
  .string()
  .toLowerCase()
  .regex(/^[a-z]{2,3}$/, 'Use a language code, such as "en", "ar" or "fr".');
