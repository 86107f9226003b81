import type { Term } from '../lexicon.ts';
import { type Bare, HUGE, isPlural } from './bare.ts';

/** Up to here, a number by itself is most often a day, an hour, an age or a count. */
const LAST_DAY = 31;
/** These lead to a year or a place, with or without a noun: "in 1865", "at desk 215". */
const PLACING = new Set(['in', 'at', 'on', 'في']);
/** These lead to a setting or a stock: "set it to 587", "we have 35". */
const COUNTING = new Set(['to', 'have', 'has']);
/** How far back a word such as "address" still says what a number is. */
const SUBJECT_REACH = 4;

/**
 * "Ejari is 220", "الفحص الطبي ٣٢٠". No list can name all that has a price. But a count is followed by what it counts,
 * and a flat or a model follows its name, so a number with neither is taken for an amount.
 */
export function standsAlone({ terms, low, high }: Bare): boolean {
  // A huge sum is round or has separators; "77312" is a reference.
  if (high.value <= LAST_DAY || high.value >= HUGE) return false;
  // In words it is too often a day or an hour, and "100% sure" is a listed phrase.
  if (terms[low.from]?.kind !== 'digits' || terms[low.from]?.is) return false;
  if (terms.slice(Math.max(0, low.from - SUBJECT_REACH), low.from).some(({ is }) => is?.subject)) return false;
  return leadsToAmount(terms[low.from - 1], terms[low.from - 2]) && endsPhrase(terms[high.to], terms[high.to + 1]);
}

function leadsToAmount(before: Term | undefined, earlier: Term | undefined): boolean {
  if (before?.kind !== 'word') {
    // "Medical: 320", but "Bays: 240" counts bays.
    return Boolean((before?.is?.states || before?.is?.range) && earlier?.kind === 'word' && !isPlural(earlier));
  }
  if (before.is?.states) return true;
  if (PLACING.has(before.text) || COUNTING.has(before.text) || before.is?.measure) return false;
  if (PLACING.has(earlier?.text ?? '')) return false;
  // The end of a phone number or a date: "… 8887 x 897", "April of 87".
  if (earlier?.kind === 'digits' ? !opensPhrase(before) : before.text === 'of' && earlier?.is?.label) return false;
  // A capital within a sentence starts a name.
  return !(earlier?.kind === 'word' && /^\p{Lu}/u.test(before.raw));
}

function endsPhrase(after: Term | undefined, second: Term | undefined): boolean {
  if (!after || opensPhrase(after)) return true;
  // More of a list, a size or a phone number: "640 by 480".
  if (after.kind === 'digits' || second?.kind === 'digits') return false;
  // A word that is in no list may be what is counted.
  return after.kind !== 'word' || (after.is !== undefined && !after.is.measure);
}

/** It starts with the Arabic for "and", "for" or "with the". */
function opensPhrase({ text }: Term): boolean {
  return /^(?:و|ل|بال)/.test(text);
}
