import { type CountryCode, getCountries, parsePhoneNumberFromString } from 'libphonenumber-js/max';
import { phoneIdentity } from '../../connectors/whatsapp/identity.ts';
import { Email } from '../../contract/basics.ts';
import { asciiDigits } from '../../platform/text.ts';

/** E.164 in the form that is dialled. Anything that is not a number, such as a WhatsApp user ID, gives nothing. */
export function vouchedPhone(waIdOrE164: string | undefined): string | undefined {
  return waIdOrE164 && /^\+?\d{7,15}$/.test(waIdOrE164) ? phoneIdentity(waIdOrE164).value : undefined;
}

/** The valid numbers that a typed one can mean, in E.164: first in their own country, then in the business's. */
export function readingsOfPhone(typed: string, whatsAppPhone: string | undefined, timezone: string): string[] {
  const text = plain(typed).replace(/^00/, '+');
  const read = (written: string, defaultCountry?: CountryCode) => {
    const number = parsePhoneNumberFromString(written, { defaultCountry, extract: false });
    return number?.isValid() ? [phoneIdentity(number.number).value] : [];
  };
  const countries = [parsePhoneNumberFromString(whatsAppPhone ?? '')?.country, countryOf(timezone)];
  const local = countries.flatMap((country) => read(text, country));
  return local.length > 0 ? [...new Set(local)] : read(`+${text}`);
}

export function readEmail(typed: string): string | undefined {
  return Email.safeParse(plain(typed)).data;
}

/** Phones put direction marks around what is typed or pasted in a right-to-left text. */
const plain = (typed: string) => asciiDigits(typed.normalize('NFKC').replace(/\p{Cf}/gu, '')).trim();

function countryOf(timezone: string): CountryCode | undefined {
  const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: timezone }).resolvedOptions();
  return getCountries().find((country) => new Intl.Locale(`und-${country}`).getTimeZones()?.includes(timeZone));
}
