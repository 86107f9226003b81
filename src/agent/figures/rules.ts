import type { Amount } from './amounts.ts';
import type { Term } from './lexicon.ts';
import { isArabic } from './tokens.ts';

/** A number or a range with no unit beside it, and what stands around it. */
export type Bare = {
  terms: Term[];
  low: Amount;
  high: Amount;
  /** Its sentence or its heading speaks of money. */
  aboutMoney: boolean;
  /** It is all there is in a table cell under a money heading. */
  fillsCell: boolean;
};

/** Below this, a number is more often a count, a day or an hour than a price. */
const LARGE = 100;
/** From here on, a number is no longer a house, a flat or a model. */
const HUGE = 10_000;
/** How many terms a rule looks back. It keeps the scan linear. */
const REACH = 6;

const INNOCENT = [
  isPartOfCode,
  isPhoneNumber,
  isLabelled,
  isReference,
  isValueOfSomethingElse,
  isCounted,
  isLetterNotScale,
  isYear,
  isInName,
];
const SUSPECT = [isWrittenLikeMoney, hasCents, isRoundSum, isLargeNearMoney, isStatedAsMoney];

export function isFigure(bare: Bare): boolean {
  return SUSPECT.some((rule) => rule(bare)) && !INNOCENT.some((rule) => rule(bare));
}

/** "850k", "half a million", "85,000" */
function isWrittenLikeMoney({ terms, high }: Bare): boolean {
  return high.value >= 1000 && (high.scale > 1 || /[,،٬]\d{3}/.test(terms[high.first]?.text ?? ''));
}

/** "4.95", "29.99", but not "10.30" or "25.12", which may be a time or a date. */
function hasCents({ terms, high }: Bare): boolean {
  const [, whole, cents] = /^(\d+)[.,٫](\d\d)$/.exec(terms[high.first]?.text ?? '') ?? [];
  return Number(whole) > 31 || Number(cents) > 59;
}

/** "a studio is 45000", "I can do it for 500": references, flats and years are seldom round. */
function isRoundSum({ terms, low, high }: Bare): boolean {
  if (high.value < LARGE || high.value % 50 !== 0) return false;
  const before = terms[low.from - 1];
  return high.value >= HUGE || Boolean(before?.is?.states) || before?.text === 'for' || before?.text === 'from';
}

/** "the fee for two is 500", "starts at 900", "بخمسمية", "4500 a month" */
function isLargeNearMoney(bare: Bare): boolean {
  const { terms, low, high, aboutMoney } = bare;
  if (high.value < LARGE) return false;
  const isOffered = terms[low.from]?.clitics.endsWith('ب') || leadIn(bare).some((term) => term.is?.offers);
  return Boolean(aboutMoney || isOffered || terms[high.to]?.is?.per);
}

/** "costs 50", "the fee for children is 20", "رسوم التوصيل 15", "35 per hour" */
function isStatedAsMoney(bare: Bare): boolean {
  const { terms, low, high, aboutMoney, fillsCell } = bare;
  // "One" and "half" are too often no number: "the price of this one".
  if (high.value <= 1 && terms[high.first]?.kind !== 'digits') return false;
  // The tail of an hour or a day: "الخامسة وعشرين".
  if (high.value < LARGE && terms[low.from]?.clitics.startsWith('و')) return false;
  if (fillsCell || followsMoneyWord(bare) || (high.value > 12 && terms[high.to]?.is?.per)) return true;
  const before = terms[low.from - 1];
  if (!aboutMoney || !before) return false;
  // Arabic has no word for "is".
  return Boolean(before.is?.states || (isArabic(before.text) && !before.is && terms[low.from - 2]?.is?.money));
}

/** A time, a date or a reference: "10:30", "12/05", "2026-03-01", "A1204", "INV-2291", "3rd". */
function isPartOfCode({ terms, low, high }: Bare): boolean {
  const [first, before, after] = [terms[low.from], terms[low.from - 1], terms[high.to]];
  if (first?.glued && before && isCodeLetters(before)) return true;
  if (after?.glued && (after.text === '@' || (after.kind === 'word' && !after.is))) return true;
  if (/\.\d\d?\./.test(first?.text ?? '')) return true;

  const [left, right] = [terms[low.from - 2], terms[high.to + 1]];
  const chains = (sign: Term | undefined, other: Term | undefined): boolean =>
    Boolean(sign?.glued && other?.kind === 'digits' && ':/-'.includes(sign.text) && !isPriceList(high, sign, other));
  const followsPrefix =
    before?.glued && '-/'.includes(before.text) && left && !/\p{Ll}/u.test(left.raw) && isCodeLetters(left);
  return Boolean((first?.glued && (chains(before, left) || followsPrefix)) || (right?.glued && chains(after, right)));
}

function isCodeLetters({ kind, text, is }: Term): boolean {
  return kind === 'word' && !isArabic(text) && !is?.money && !is?.unit;
}

/** Two large numbers around a slash or a colon are no date or time: "4500/5500". */
function isPriceList({ value }: Amount, sign: Term, other: Term): boolean {
  return sign.text !== '-' && value >= LARGE && other.text.length > 2;
}

/** "+971 4 …", "050 …", "800 1234", or more digits than a price has without separators. */
function isPhoneNumber({ terms, low, high }: Bare): boolean {
  const [first, before, after] = [terms[low.from], terms[low.from - 1], terms[high.to]];
  if (first?.kind !== 'digits' || high.scale > 1 || /\D/.test(first.text)) return false;
  if (/^0\d|^\d{10}/.test(first.text) || (before?.text === '+' && first.glued)) return true;
  const isGroup = (term: Term | undefined): boolean => term?.kind === 'digits' && /^\d+$/.test(term.text);
  const afterAreaCode = before?.text === ')' && isGroup(terms[low.from - 2]);
  return isGroup(before) || afterAreaCode || (isGroup(after) && (after?.text.length ?? 0) > 1);
}

/** "floor 12", "Unit: 1204", "Beds: 2" */
function isLabelled(bare: Bare): boolean {
  const { terms, low, high } = bare;
  const [before, field] = [terms[low.from - 1], terms[low.from - 2]?.is];
  if (high.value >= HUGE || isWrittenLikeMoney(bare)) return before?.text === '#';
  if (before?.text !== ':') return Boolean(before?.is?.label);
  // In "price per unit: 500" and "2 beds: 90" the word before the colon is not the field's whole name.
  if (hasMoneyWordBefore(bare) || terms[low.from - 3]?.kind === 'digits') return false;
  return Boolean(field?.label || (field?.measure && high.value < LARGE));
}

/** "order 48250", but not "إجمالي طلبك 500", where Arabic leaves out "is". */
function isReference(bare: Bare): boolean {
  const before = bare.terms[bare.low.from - 1];
  if (!before?.is?.reference || isWrittenLikeMoney(bare) || hasCents(bare)) return false;
  return !(isArabic(before.text) && hasMoneyWordBefore(bare));
}

/** "the reference is 48213", "رقم الفاتورة هو 48213", but not "the price for this size is 900k". */
function isValueOfSomethingElse(bare: Bare): boolean {
  const at = bare.low.from - leadIn(bare).length;
  const [head, owner] = [bare.terms[at], bare.terms[at - 1]];
  // Arabic puts the attribute first: "the number of the invoice".
  const isOwned = owner?.is?.subject && head?.clitics === 'ال';
  return Boolean(isOwned || (head?.is?.subject && !(hasMoneyWordBefore(bare) && isWrittenLikeMoney(bare))));
}

/** "2-bedroom", "1,200 sq ft", "3 million visitors", "4 lovely options" */
function isCounted(bare: Bare): boolean {
  const { terms, high, aboutMoney } = bare;
  const isJoined = terms[high.to]?.glued && ['-', '+'].includes(terms[high.to]?.text ?? '');
  const at = isJoined ? high.to + 1 : high.to;
  const [noun, second] = [terms[at], terms[at + 1]];
  // "للشقة" is "for the flat", and "Beds:" starts the next field.
  if (noun?.kind !== 'word' || noun.clitics || second?.text === ':') return noun?.text === '°';
  if (noun.is?.measure) return true;
  if (aboutMoney && hasCents(bare)) return false;

  const isPlural = /[^su]s$/.test(noun.text);
  const qualifiesMeasure = Boolean(second?.is?.measure && !second.clitics);
  if (high.value >= LARGE) return !aboutMoney && !noun.is && (isPlural || qualifiesMeasure);
  return Boolean(!noun.is || noun.is.label || (noun.is.money && isPlural) || (noun.is.per && qualifiesMeasure));
}

/** "500m from the beach", "flat 12B", "5 م" */
function isLetterNotScale({ terms, high, aboutMoney }: Bare): boolean {
  const letter = terms[high.next - 1];
  const count = high.value / high.scale;
  if (letter?.is?.doubtful) return Number.isInteger(count);
  if (letter?.raw !== 'm') return false;
  return count >= LARGE || (!aboutMoney && (count > 10 || Boolean(terms[high.to]?.is?.distance)));
}

/** "prices rose in 2024", but not "the fee is 2000". */
function isYear(bare: Bare): boolean {
  const { terms, low, high, aboutMoney } = bare;
  if (!isYearLike(low) || !isYearLike(high) || bare.fillsCell || terms[high.to]?.is?.per) return false;
  // Years are written without separators or a "k", and a round two thousand in words is seldom one.
  if (terms[low.first]?.kind === 'digits' ? isWrittenLikeMoney(bare) : low.value === 2000) return false;
  if (low.value === 2000 && aboutMoney) return ['in', 'في'].includes(terms[low.from - 1]?.text ?? '');
  return !followsMoneyWord(bare) && !(aboutMoney && isStatedAsMoney(bare));
}

function isYearLike({ value }: Amount): boolean {
  return value >= 1900 && value < 2100 && Number.isInteger(value);
}

/** "1200 Marina Walk", "a Peugeot 308 costs" */
function isInName(bare: Bare): boolean {
  const { terms, low, high } = bare;
  const [before, after, second] = [terms[low.from - 1], terms[high.to], terms[high.to + 1]];
  if (isWrittenLikeMoney(bare) || before?.is?.money) return false;
  if (high.value >= HUGE || before?.is?.states) return !bare.aboutMoney && isName(after) && isName(second);
  const startsName = isName(after) ? second?.text !== ':' : after?.kind === 'word' && !after.is && isName(second);
  const endsName = isName(before) && (after?.is?.money || after?.is?.states);
  return Boolean(startsName || endsName);
}

function isName(term: Term | undefined): boolean {
  return term !== undefined && !term.is?.money && !term.is?.per && /^\p{Lu}\p{Ll}/u.test(term.raw);
}

/** Only linking words stand between: "the fee would be about 50", "in dirhams it's 50". */
function followsMoneyWord(bare: Bare): boolean {
  const lead = leadIn(bare);
  const head = lead.at(-1)?.is;
  return Boolean(head?.money || head?.unit === 'percent' || (head?.unit && lead.some((term) => term.is?.states)));
}

function hasMoneyWordBefore({ terms, low }: Bare): boolean {
  return terms.slice(Math.max(0, low.from - REACH), low.from).some((term) => term.is?.money);
}

/** The linking words before a number, nearest first, and then the word that they lead from. */
function leadIn({ terms, low }: Bare): Term[] {
  const lead: Term[] = [];
  for (let term = terms[low.from - 1]; term && lead.length < REACH; term = terms[low.from - 1 - lead.length]) {
    lead.push(term);
    if (term.is?.money || !(term.is?.links || term.is?.states || term.is?.per)) break;
  }
  return lead;
}
