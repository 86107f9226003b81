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

/** `taken` is the first term that no earlier amount covers. */
function withUnit(terms: Term[], numeral: Numeral, taken: number, following: Numeral | undefined): Amount {
  const { value, scale, first, next } = numeral;
  const leading = first > taken ? unitBefore(terms, numeral) : undefined;
  // Some words are a number and a unit at once: "درهمين", "MUSD".
  const unit = terms[next - 1]?.is?.unit ?? leading;
  const amount = { value, scale, first, next, from: leading ? first - 1 : first, to: next, unit };

  const at = unitAfter(terms, numeral);
  if (at === undefined) return amount;
  if (following?.first === at + 1 && (unit || leadsNext(terms, at, following))) return amount;
  const trailing = terms[at]?.is?.unit;
  // Of two units the code decides, as in "$500 CAD".
  const isCode = trailing !== trailing?.toLowerCase();
  if (unit && unit !== 'percent' && trailing === 'percent') return amount;
  return withLateScale(terms, { ...amount, to: at + 1, unit: isCode ? trailing : (unit ?? trailing) });
}

/** "75 USD million" */
function withLateScale(terms: Term[], amount: Amount): Amount {
  const { scale, short, alone } = terms[amount.to]?.is ?? {};
  if (amount.scale > 1 || !scale || scale === 100 || short || alone) return amount;
  return { ...amount, value: amount.value * scale, scale, to: amount.to + 1 };
}

function unitBefore(terms: Term[], { first, next }: Numeral): string | undefined {
  const { unit, short, leads } = terms[first - 1]?.is ?? {};
  if (short) return unit;
  // A spelled unit comes first only now and then, so not in "paid in dirhams 3 days before".
  const follows = leads || terms[first]?.kind === 'digits' || terms[first]?.text.startsWith('واحد');
  return follows && !terms[next]?.is?.measure ? unit : undefined;
}

/** Straight after the number, or past a hyphen, a plus or a nationality that no list has: "500 Dutch guilders". */
function unitAfter(terms: Term[], { next }: Numeral): number | undefined {
  const [term, second] = [terms[next], terms[next + 1]];
  if (!term) return undefined;
  if (term.is?.unit) return term.is.leads || term.is.number || term.clitics.startsWith('و') ? undefined : next;
  if (!second?.is?.unit || second.is.leads || second.is.number || second.clitics) return undefined;
  const isJoined = term.glued && (term.text === '+' || (term.text === '-' && second.glued));
  const isNationality = term.kind === 'word' && !term.is && !second.is.short && second.is.unit !== 'percent';
  return isJoined || (isNationality && terms[next - 1]?.text !== 'one') ? next + 1 : undefined;
}

/** A sign between two numbers is the second's ("tower 2 AED 500"), unless that one has a unit or a measure of its own. */
function leadsNext(terms: Term[], at: number, following: Numeral): boolean {
  const [sign, after] = [terms[at], terms[following.next]?.is];
  if (!sign?.is?.short || sign.is.unit === 'percent' || sign.glued) return false;
  return terms[following.first]?.glued || !(after?.unit || after?.measure);
}

/** The ends of a range share their unit and scale: "AED 1.5–2 million". */
function asRange(terms: Term[], low: Amount, high: Amount): Quantity | undefined {
  if (!areJoined(terms, low, high) || (low.unit && high.unit && low.unit !== high.unit)) return undefined;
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

function areJoined(terms: Term[], low: Amount, high: Amount): boolean {
  if (high.from === low.to) return terms[high.from]?.clitics === 'و';
  if (high.from > low.to + 1) return false;
  // Without a unit, a slash makes a date.
  return Boolean(terms[low.to]?.is?.range || (terms[low.to]?.text === '/' && (low.unit ?? high.unit)));
}
