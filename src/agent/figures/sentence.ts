import { type Amount, type Quantity, readQuantities } from './amounts.ts';
import { standsAlone } from './bare/alone.ts';
import { isInnocent } from './bare/innocent.ts';
import { looksLikeMoney } from './bare/money.ts';
import type { Term } from './lexicon.ts';
import type { Period } from './words/meaning.ts';

/** What a heading, or a sentence's own words, say about the numbers in it. */
export type Topic = { money: boolean; unit: string | undefined; per: Period | undefined };

export const NO_TOPIC: Topic = { money: false, unit: undefined, per: undefined };

export type Found = {
  start: number;
  end: number;
  value: number;
  unit: string | undefined;
  per: Period | undefined;
  /** Nothing says that it is money, and nothing that it is not. */
  isGuess: boolean;
};

export function topicOf(terms: Term[], outer: Topic = NO_TOPIC): Topic {
  const unit = terms.find((term) => term.is?.unit)?.is?.unit;
  return {
    money: outer.money || unit !== undefined || terms.some((term) => term.is?.money),
    unit: unit ?? outer.unit,
    per: terms.find((term) => term.is?.per)?.is?.per ?? outer.per,
  };
}

/** The figures of one sentence or table cell. */
export function figuresInSentence(terms: Term[], heading: Topic, isCell: boolean): Found[] {
  const quantities = readQuantities(terms);
  if (quantities.length === 0) return [];
  const topic = topicOf(outside(terms, quantities), heading);
  const aboutMoney = topic.money || quantities.some(([{ unit }]) => unit && unit !== 'percent');

  const found: Found[] = [];
  let clauseStart = 0;
  for (const quantity of quantities) {
    const [low, high = low] = quantity;
    const fillsCell = isCell && heading.money && low.from === 0 && high.to === terms.length;
    const unit = low.unit ?? (aboutMoney && isShareOfPlan(terms, low) ? 'percent' : undefined);
    const bare = { terms, low, high, aboutMoney, fillsCell };
    const isGuess = !unit && !looksLikeMoney(bare);
    if ((isGuess && !standsAlone(bare)) || (!unit && isInnocent(bare))) continue;

    const perAfter = terms[high.to]?.is?.per;
    const per = perAfter ?? periodBefore(terms.slice(clauseStart, low.from)) ?? heading.per;
    clauseStart = perAfter ? high.to + 1 : high.to;
    for (const { from, to, value: exact } of quantity) {
      const [start, end] = [terms[from]?.start ?? 0, terms[to - 1]?.end ?? 0];
      // Rounded, since 1.1 × 1,000,000 is not 1,100,000 in floating point.
      const value = Number(exact.toPrecision(14));
      found.push({ start, end, value, unit: unit ?? looseUnit(topic, value), per, isGuess });
    }
  }
  return found;
}

/** The terms that belong to no number, such as the currency in "Price (AED): 4500". */
function outside(terms: Term[], quantities: Quantity[]): Term[] {
  const inside = new Uint8Array(terms.length);
  for (const [low, high = low] of quantities) inside.fill(1, low.from, high.to);
  return terms.filter((_, index) => !inside[index]);
}

function looseUnit({ unit }: Topic, value: number): string | undefined {
  return unit === 'percent' && value > 100 ? undefined : unit;
}

/** "The monthly rent is …", but not "ready in a month, at …". */
function periodBefore(clause: Term[]): Period | undefined {
  const isMoney = (at: number): boolean => Boolean(clause[at]?.is?.money);
  const qualifies = (term: Term, at: number): boolean =>
    isMoney(at - 1) || isMoney(at + 1) || isMoney(at + 2) || (clause[at + 1]?.is?.states === true && term.text !== 'a');
  return clause.findLast((term, at) => term.is?.per && qualifies(term, at))?.is?.per;
}

/** Either half of a "60/40" payment plan. */
function isShareOfPlan(terms: Term[], { from, to, value }: Amount): boolean {
  const completes = (slash: number, other: number): boolean =>
    terms[slash]?.text === '/' && Number(terms[other]?.text) + value === 100;
  return completes(to, to + 1) || completes(from - 1, from - 2);
}
