import type { Amount } from '../amounts.ts';
import type { Term } from '../lexicon.ts';
import { isArabic } from '../tokens.ts';
import { type Bare, followsMoneyWord, HUGE, hasMoneyWordBefore, isPlural, LARGE, leadIn } from './bare.ts';
import { hasCents, isRoundSum, isStatedAsMoney, isWrittenLikeMoney } from './money.ts';

const RULES = [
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

/** Something shows that it is not money, whatever it looks like. */
export function isInnocent(bare: Bare): boolean {
  return RULES.some((rule) => rule(bare));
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
  // "Villa: 4500" is a line of a price list.
  return Boolean((field?.label && !isRoundSum(bare)) || (field?.measure && high.value < LARGE));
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

  const qualifiesMeasure = Boolean(second?.is?.measure && !second.clitics);
  if (high.value >= LARGE) return !aboutMoney && !noun.is && (isPlural(noun) || qualifiesMeasure);
  return Boolean(!noun.is || noun.is.label || (noun.is.money && isPlural(noun)) || (noun.is.per && qualifiesMeasure));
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
