import type { Term } from './lexicon.ts';
import { type Numeral, readNumerals } from './numbers.ts';

/** A number with the unit written beside it, if any. It covers the terms from `from` to the one before `to`. */
export type Amount = Numeral & { from: number; to: number; unit: string | undefined };

/** One amount, or the two ends of a range, which are judged together. */
export type Quantity = [Amount] | [Amount, Amount];

/** The ends of a range are seldom further apart than this, while "option 2 - 4500" is no range. */
const WIDEST_RANGE = 100;

export function readQuantities(terms: Term[]): Quantity[] {
  const quantities: Quantity[] = [];
  let taken = 0;
  readNumerals(terms).forEach((numeral, index, numerals) => {
    const amount = withUnit(terms, numeral, taken, numerals[index + 1]);
    taken = amount.to;
    const last = quantities.at(-1);
    const range = last?.length === 1 ? asRange(terms, last[0], amount) : undefined;
    if (range) quantities[quantities.length - 1] = range;
    else quantities.push([amount]);
  });
  return quantities;
}

function withUnit(terms: Term[], numeral: Numeral, taken: number, following: Numeral | undefined): Amount {
  const { value, scale, first, next } = numeral;
  const amount: Amount = { value, scale, first, next, from: first, to: next, unit: terms[next - 1]?.is?.unit };
  const before = unitBefore(terms, numeral);
  if (before !== undefined && before >= taken) {
    amount.unit ??= terms[before]?.is?.unit;
    amount.from = before;
  }
  const after = unitAfter(terms, numeral);
  if (after === undefined || (following && after >= following.first)) return amount;
  if (following?.first === after + 1 && (amount.unit || leadsNext(terms, after, following))) return amount;

  const unit = terms[after]?.is?.unit;
  // In "$500 CAD" the code says which dollar; in "AED 500 in dollars" the first unit stands.
  if (
    amount.unit &&
    (after > next || (unit === 'percent' && terms[amount.from]?.is?.leads !== true && amount.unit !== unit))
  ) {
    return amount;
  }
  amount.unit = amount.unit && unit === unit?.toLowerCase() ? amount.unit : unit;
  amount.to = after + 1;
  const lateScale =
    scale === 1 && !terms[amount.to]?.is?.short && !terms[amount.to]?.is?.alone && terms[amount.to]?.is?.scale;
  return lateScale ? { ...amount, value: value * lateScale, scale: lateScale, to: amount.to + 1 } : amount;
}

function unitBefore(terms: Term[], { first, next }: Numeral): number | undefined {
  const unit = terms[first - 1]?.is;
  if (!unit?.unit) return undefined;
  // A spelled unit comes first only now and then, so not in "paid in dirhams 3 days before".
  return unit.short || (!terms[next]?.is?.measure && (unit.leads || terms[first]?.kind === 'digits'))
    ? first - 1
    : undefined;
}

/** Straight after the number, or past a hyphen, a plus or a nationality that no list has: "500 Dutch guilders". */
function unitAfter(terms: Term[], { first, next, value }: Numeral): number | undefined {
  const [term, second] = [terms[next], terms[next + 1]];
  if (!term) return undefined;
  if (term.is?.unit) return term.is.leads || term.is.number || term.clitics.startsWith('و') ? undefined : next;
  if (!second?.is?.unit || second.is.leads || second.is.number || second.clitics) return undefined;
  const isJoined = term.glued && (term.text === '+' || (term.text === '-' && second.glued));
  const isNationality = term.kind === 'word' && !term.is && !second.is.short && second.is.unit !== 'percent';
  return isJoined || (isNationality && (value > 1 || terms[first]?.kind === 'digits')) ? next + 1 : undefined;
}

/** A sign between two numbers is the second's ("tower 2 AED 500"), unless that one has a unit or a measure of its own. */
function leadsNext(terms: Term[], at: number, following: Numeral): boolean {
  const [sign, after] = [terms[at], terms[following.next]?.is];
  if (!sign?.is?.short || sign.is.unit === 'percent' || sign.glued) return false;
  return terms[following.first]?.glued || !(after?.unit || after?.measure);
}

/** The ends of a range share their unit and scale: "AED 1.5–2 million". */
function asRange(terms: Term[], low: Amount, high: Amount): Quantity | undefined {
  const isJoined =
    high.from === low.to ? terms[high.from]?.clitics === 'و' : high.from === low.to + 1 && terms[low.to]?.is?.range;
  if (!isJoined || (low.unit && high.unit && low.unit !== high.unit)) return undefined;
  if (low.unit && !high.unit && terms[high.to]?.is?.measure) return undefined;
  if (!low.unit && (high.from < high.first || (high.unit && terms[low.from - 1]?.is?.label))) return undefined;

  const value = low.scale === 1 && low.value * high.scale < high.value ? low.value * high.scale : low.value;
  if (value >= high.value || Math.max(value, 1) * WIDEST_RANGE < high.value) return undefined;
  const unit = low.unit ?? high.unit;
  return [
    { ...low, value, unit },
    { ...high, unit },
  ];
}
