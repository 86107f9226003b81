import { asciiDigits } from '../../platform/text.ts';

const STAND_IN = { name: 'Sam', email: 'sam@example.com', phone: '+971 50 000 0000' };

const EMAIL = /[\p{L}\p{N}._%+-]{1,64}@[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,8}/gu;
/** Digits of any script, with what people put between those of a phone number. */
const DIGITS = /\+?\(?\p{Nd}(?:[ ().-]{0,2}\p{Nd}){6,16}/gu;
/** A budget or a date matters to the scenario, and must not be taken for a phone. */
const AMOUNT_OR_DATE = /^(?:[1-9]\d{0,2}(?:[ .]\d{3})*[ .]?000|[1-9]\d{0,5}000|\d{1,4}[.-]\d\d?[.-]\d{2,4})$/;
const AMOUNT_RANGE = /^[1-9]\d*000 ?- ?[1-9]\d*000$/;

/** Replaces every email address and phone number, and each word of the names that the person is known by. */
export function anonymiser(names: (string | null | undefined)[]): (text: string) => string {
  const words = new Set(names.flatMap((name) => name?.toLowerCase().match(/[\p{L}\p{M}]{2,}/gu) ?? []));
  const word = `(?:${[...words].join('|')})(?![\\p{L}\\p{M}])`;
  const name = new RegExp(`(?<![\\p{L}\\p{M}])${word}(?:[ -]${word})*`, 'giu');
  const withoutNames = (text: string) => (words.size > 0 ? text.replace(name, STAND_IN.name) : text);
  const withoutPhones = (text: string) => text.replace(DIGITS, (digits) => (isPhone(digits) ? STAND_IN.phone : digits));
  return (text) => text.split(EMAIL).map(withoutNames).map(withoutPhones).join(STAND_IN.email);
}

function isPhone(digits: string): boolean {
  const western = asciiDigits(digits);
  return !AMOUNT_OR_DATE.test(western) && !AMOUNT_RANGE.test(western);
}
