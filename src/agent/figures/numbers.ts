import type { Term } from './lexicon.ts';
import { afterAnd, type Reading, readArabic, readEnglish } from './spelled.ts';
import { isArabic } from './tokens.ts';

/** `scale` is that of the scale word, or 1 when there is none. */
type Scaled = Reading & { scale: number };

/** A whole number, from the term at `first` to the one before `next`. */
export type Numeral = Scaled & { first: number };

export function readNumerals(terms: Term[]): Numeral[] {
  const numerals: Numeral[] = [];
  for (let first = 0; first < terms.length;) {
    const sum = readSum(terms, first);
    if (sum) numerals.push({ value: sum.value, scale: sum.scale, first, next: sum.next });
    first = sum?.next ?? first + 1;
  }
  return numerals;
}

/** Parts of falling size: "two million | five hundred thousand", "مليون | و200 ألف". */
function readSum(terms: Term[], at: number): Scaled | undefined {
  const sum = readPart(terms, at);
  if (!sum) return undefined;
  for (let room = sum.scale; room > 1 && !terms[sum.next - 1]?.is?.short;) {
    const partAt = afterAnd(terms, sum.next) ?? sum.next;
    const part = readPart(terms, partAt);
    if (!part || part.value >= room) break;
    // In "a million and 2 bedrooms" the second number has its own business.
    const after = terms[part.next]?.is;
    const isLoose = terms[partAt]?.kind === 'digits' && part.scale === 1 && !after?.unit;
    if (isLoose || after?.measure || after?.unit === 'percent') break;
    sum.value += part.value;
    sum.next = part.next;
    room = part.scale;
  }
  return sum;
}

/** A count and its scale, with a fraction on either: "two and a half million", "مليونين ونص". */
function readPart(terms: Term[], at: number): Scaled | undefined {
  const term = terms[at];
  if (!term || (term.kind !== 'digits' && !term.is)) return undefined;
  if (term.is?.alone && term.is.scale) {
    // Only the accusative's mark tells "مليوناً", one million, from "مليونا", two.
    return withFraction(terms, term.raw.includes('\u064b') ? 1 : term.is.alone, term.is.scale, at + 1);
  }

  const count =
    term.kind === 'digits' ? readDigits(terms, at) : (isArabic(term.text) ? readArabic : readEnglish)(terms, at);
  if (!count) return undefined;
  const whole = withFraction(terms, count.value, 1, count.next);
  const scaleAt = terms[whole.next]?.text === '-' && terms[whole.next]?.glued ? whole.next + 1 : whole.next;
  const word = terms[scaleAt];
  // A clitic starts a new number, but for the article after a fraction: "نصف المليون".
  if (!word?.is?.scale || (word.clitics && !(word.clitics === 'ال' && whole.value < 1))) return whole;
  // A dual has its own count, while "ألفاً" after a count is the accusative.
  if (word.is.alone === 2 && !word.text.endsWith('ا')) return whole;
  return withFraction(terms, whole.value, word.is.scale, scaleAt + 1);
}

function withFraction(terms: Term[], count: number, scale: number, next: number): Scaled {
  const plus = terms[next]?.is?.plus;
  if (!plus) return { value: count * scale, scale, next };
  // "مليون ونصف المليون" names its scale twice.
  const repeats = scale > 1 && terms[next + 1]?.is?.scale === scale;
  return { value: (count + plus) * scale, scale, next: next + (repeats ? 2 : 1) };
}

/** Digits, with thousands that may be set apart by spaces: "2 750 000". */
function readDigits(terms: Term[], at: number): Reading {
  let [digits, next] = [terms[at]?.text ?? '', at + 1];
  if (/^[1-9]\d{0,2}$/.test(digits)) {
    while (next < at + 4 && isThousands(terms[next], terms[next - 1])) digits += terms[next++]?.text;
  }
  return { value: valueOfDigits(digits), next };
}

function isThousands(term: Term | undefined, before: Term | undefined): boolean {
  return term?.kind === 'digits' && term.start - 1 === before?.end && /^\d{3}(?:[.,]\d\d?)?$/.test(term.text);
}

/** The last separator is the decimal point, unless it sets off thousands: "2,750", "2.750,50", "1.500.000", "1,5". */
function valueOfDigits(text: string): number {
  const digits = text.replace(/[*\p{M}]/gu, '').replaceAll('٫', '.');
  const groups = digits.split(/[.,،٬'’]/);
  const last = groups.pop() ?? '';
  const point = digits.indexOf('.');
  const isDecimal = groups.length > 0 && (last.length !== 3 || point === digits.length - 4);
  return Number(groups.join('') + (isDecimal ? '.' : '') + last);
}
