import type { Amount } from '../amounts.ts';
import type { Term } from '../lexicon.ts';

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
export const LARGE = 100;
/** From here on, a number is no longer a house, a flat or a model. */
export const HUGE = 10_000;
/** How many terms a rule looks back. It keeps the scan linear. */
const REACH = 6;

/** Only linking words stand between: "the fee would be about 50", "in dirhams it's 50". */
export function followsMoneyWord(bare: Bare): boolean {
  const lead = leadIn(bare);
  const head = lead.at(-1)?.is;
  return Boolean(head?.money || head?.unit === 'percent' || (head?.unit && lead.some((term) => term.is?.states)));
}

export function hasMoneyWordBefore({ terms, low }: Bare): boolean {
  return terms.slice(Math.max(0, low.from - REACH), low.from).some((term) => term.is?.money);
}

/** The linking words before a number, nearest first, and then the word that they lead from. */
export function leadIn({ terms, low }: Bare): Term[] {
  const lead: Term[] = [];
  for (let term = terms[low.from - 1]; term && lead.length < REACH; term = terms[low.from - 1 - lead.length]) {
    lead.push(term);
    if (term.is?.money || !(term.is?.links || term.is?.states || term.is?.per)) break;
  }
  return lead;
}

export function isPlural({ text }: Term): boolean {
  return /[^su]s$/.test(text);
}
