import { parsePhoneNumberFromString } from 'libphonenumber-js';
import { asciiDigits } from '../../platform/text.ts';
import { string } from '../fields.ts';
import { phoneIdentity } from '../whatsapp/identity.ts';

export function callingCodeOf(phone: string | undefined): string | undefined {
  const code = parsePhoneNumberFromString(phone ?? '')?.countryCallingCode;
  return code && `+${code}`;
}

/** What a CRM is searched by: the national digits, and the same without a digit that older records lack. */
export function searchTermsOf(phone: string): string[] {
  const national = phone.slice(callingCodeOf(phone)?.length ?? 1);
  const shorter = [1, 2, 3].map((place) => national.slice(0, place - 1) + national.slice(place));
  const code = phone.slice(0, -national.length);
  return [...new Set([national, ...shorter.filter((digits) => phoneIdentity(code + digits).value === phone)])];
}

/** Whether a number as a CRM holds it, whole or national, is this one. With no country, it is taken to be the same. */
export function isSamePhone(phone: string, held: unknown, heldCode?: unknown): boolean {
  const written = asciiDigits(string(held) ?? '').trim();
  const digits = written.replace(/\D/g, '').replace(/^0+/, '');
  const code = string(heldCode) ?? callingCodeOf(phone);
  const readings = /^(\+|00)/.test(written) ? [digits] : [digits, code + digits];
  const parsed = (reading: string) => parsePhoneNumberFromString(`+${reading.replace('+', '')}`)?.number ?? reading;
  return digits !== '' && readings.some((reading) => phoneIdentity(parsed(reading)).value === phone);
}
