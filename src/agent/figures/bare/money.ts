import { isArabic } from '../tokens.ts';
import { type Bare, followsMoneyWord, HUGE, LARGE, leadIn } from './bare.ts';

const RULES = [isWrittenLikeMoney, hasCents, isRoundSum, isLargeNearMoney, isStatedAsMoney];

/** Its form, or a word near it, suggests money. */
export function looksLikeMoney(bare: Bare): boolean {
  return RULES.some((rule) => rule(bare));
}

/** "850k", "half a million", "85,000" */
export function isWrittenLikeMoney({ terms, high }: Bare): boolean {
  return high.value >= 1000 && (high.scale > 1 || /[,،٬]\d{3}/.test(terms[high.first]?.text ?? ''));
}

/** "4.95", "29.99", but not "10.30" or "25.12", which may be a time or a date. */
export function hasCents({ terms, high }: Bare): boolean {
  const [, whole, cents] = /^(\d+)[.,٫](\d\d)$/.exec(terms[high.first]?.text ?? '') ?? [];
  return Number(whole) > 31 || Number(cents) > 59;
}

/** "a studio is 45000", "I can do it for 500": references, flats and years are seldom round. */
export function isRoundSum({ terms, low, high }: Bare): boolean {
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

/** "costs 50", "the fee for children is 20", "رسوم التوصيل 15", "35 per hour", "they are 8 each" */
export function isStatedAsMoney(bare: Bare): boolean {
  const { terms, low, high, aboutMoney, fillsCell } = bare;
  // "One" and "half" are too often no number: "the price of this one".
  if (high.value <= 1 && terms[high.first]?.kind !== 'digits') return false;
  // The tail of an hour or a day: "الخامسة وعشرين".
  if (high.value < LARGE && terms[low.from]?.clitics.startsWith('و')) return false;
  if (fillsCell || followsMoneyWord(bare) || (high.value > 12 && terms[high.to]?.is?.per)) return true;
  const before = terms[low.from - 1];
  if (before?.is?.states && terms[high.to]?.text === 'each') return true;
  if (!aboutMoney || !before) return false;
  // Arabic has no word for "is".
  return Boolean(before.is?.states || (isArabic(before.text) && !before.is && terms[low.from - 2]?.is?.money));
}
