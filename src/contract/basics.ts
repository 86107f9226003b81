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

/** A number as people type it, kept as E.164. */
export const Phone = z.string().transform((typed, context) => {
  const text = typed.replace(/^[^+\p{Nd}]+/u, '').replace(/^[0٠۰]{2}/, '+');
  const isMarked = text.startsWith('+');
  // "(646) 555-1234" starts with an area code.
  const isLocal = !isMarked && typed.trim().startsWith('(');
  const number = isLocal ? undefined : parsePhoneNumberFromString(isMarked ? text : `+${text}`);
  // With no "+", a local number's first digits can pass for a country code, so only a number in use is believed.
  if (isMarked ? number?.isPossible() : number?.isValid()) return String(number?.number);
  context.addIssue({
    code: 'custom',
    message: 'Write the number with its country code, such as "+971 50 123 4567".',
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
