import type { Term } from './lexicon.ts';

/** A value, and the index of the first term after it. */
export type Reading = { value: number; next: number };

/** An English number below the thousands: "two hundred and forty-five", "one point five", the "a" of "a million". */
export function readEnglish(terms: Term[], at: number): Reading | undefined {
  const isArticle =
    terms[at]?.text === 'a' && !terms[at]?.is?.number && terms[at + 1]?.is?.scale && !terms[at + 1]?.is?.short;
  let reading = isArticle ? { value: 1, next: at + 1 } : englishTens(terms, at);
  if (!reading && terms[at]?.is?.scale === 100) reading = { value: 1, next: at };
  if (!reading) return undefined;

  if (terms[reading.next]?.is?.scale === 100) {
    const after = reading.next + 1;
    const rest = englishTens(terms, terms[after]?.text === 'and' ? after + 1 : after);
    const isRest = rest && terms[rest.next]?.is?.scale !== 100;
    reading = { value: reading.value * 100 + (isRest ? rest.value : 0), next: isRest ? rest.next : after };
  }
  return withDecimals(terms, reading, ['point'], englishTens);
}

function englishTens(terms: Term[], at: number): Reading | undefined {
  const value = terms[at]?.is?.number;
  if (value === undefined) return undefined;
  const unitAt = terms[at + 1]?.text === '-' ? at + 2 : at + 1;
  const unit = terms[unitAt]?.is?.number;
  return value >= 20 && isDigit(unit) ? { value: value + unit, next: unitAt + 1 } : { value, next: at + 1 };
}

/** An Arabic number below the thousands: "ثلاث مئة وخمسة وعشرون", "خمسة عشر", "اثنين فاصلة خمسة". */
export function readArabic(terms: Term[], at: number): Reading | undefined {
  const value = terms[at]?.is?.number;
  // With the article, "الاثنين" and "الأحد" are days.
  if (value === undefined || (value < 3 && terms[at]?.clitics.endsWith('ال'))) return undefined;

  const isSplit = isDigit(value) && terms[at + 1]?.is?.number === 100 && !terms[at + 1]?.clitics;
  let reading = isSplit ? { value: value * 100, next: at + 2 } : arabicTens(terms, at);
  if (reading && reading.value >= 100) {
    const restAt = afterAnd(terms, reading.next);
    const rest = restAt === undefined ? undefined : arabicTens(terms, restAt);
    if (rest && rest.value < 100) reading = { value: reading.value + rest.value, next: rest.next };
  }
  return reading && withDecimals(terms, reading, ['فاصله', 'فاصل'], arabicTens);
}

function arabicTens(terms: Term[], at: number): Reading | undefined {
  const value = terms[at]?.is?.number;
  if (value === undefined) return undefined;
  if (isDigit(value)) {
    if (terms[at + 1]?.is?.number === 10 && !terms[at + 1]?.clitics) return { value: value + 10, next: at + 2 };
    const tensAt = afterAnd(terms, at + 1);
    const tens = tensAt === undefined ? 0 : (terms[tensAt]?.is?.number ?? 0);
    if (tensAt && tens >= 20 && tens < 100) return { value: value + tens, next: tensAt + 1 };
  }
  return { value, next: at + 1 };
}

/** Where the word after an "and" is, if one stands at `at`. In Arabic it may be the same word. */
export function afterAnd(terms: Term[], at: number): number | undefined {
  const term = terms[at];
  if (term?.text === 'and' || term?.text === 'و') return at + 1;
  return term?.clitics === 'و' ? at : undefined;
}

function withDecimals(terms: Term[], whole: Reading, points: string[], read: typeof englishTens): Reading {
  if (!points.includes(terms[whole.next]?.text ?? '')) return whole;
  let [decimals, next] = ['', whole.next + 1];
  for (let part = read(terms, next); part && Number.isInteger(part.value); part = read(terms, next)) {
    decimals += part.value;
    next = part.next;
  }
  return decimals ? { value: whole.value + Number(`0.${decimals}`), next } : whole;
}

function isDigit(value: number | undefined): value is number {
  return value !== undefined && value >= 1 && value < 10;
}
