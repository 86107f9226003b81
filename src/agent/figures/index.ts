// A text is read in steps: tokens.ts, lexicon.ts (what each word means), layout.ts (lines, cells and sentences),
// numbers.ts, amounts.ts (units and ranges) and sentence.ts, which asks bare/ about each number that has no unit.
import { remembered } from '../../platform/remembered.ts';
import { figuresIn } from './layout.ts';
import { readTerms } from './lexicon.ts';
import type { Found } from './sentence.ts';
import { claim, factsIn, waysToQuote } from './sources.ts';

/** A price, fee, percentage, rate or money threshold, and where it stands in its text. */
export type Figure = {
  start: number;
  end: number;
  text: string;
  value: number;
  /** An ISO code ("AED"), a name that currencies share ("dirham"), "percent", or undefined when the text gives none. */
  unit: string | undefined;
};

export const MASK = '[unverified figure]';
const MASKING_PASSES = 4;

/** The figures of an English or Arabic text, in order. */
export function findFigures(text: string): Figure[] {
  return figuresIn(readTerms(text)).map((found) => asFigure(text, found));
}

/** The reply's figures that no source gives with the same value, unit and period. A source is prose or JSON. */
export function unverifiedFigures(reply: string, sources: string[]): Figure[] {
  let open = figuresIn(readTerms(reply));
  for (const source of sources) {
    if (open.length === 0) break;
    const verified = quotableFrom(source);
    open = open.filter((found) => !verified.has(claim(found)));
  }
  return open.map((found) => asFigure(reply, found));
}

/** The same instructions and passages come back turn after turn, and take longer to read than a reply. */
const quotableFrom = remembered((source) => new Set(factsIn(source).flatMap(waysToQuote)));

/** The text with a neutral mark in place of each figure. */
export const maskFigures = remembered((text) => {
  let masked = text;
  // Taking a figure out can lay bare its neighbour, as when the two had passed for a date. The limit keeps this linear.
  for (let pass = 0; pass < MASKING_PASSES; pass++) {
    const figures = findFigures(masked);
    if (figures.length === 0) break;
    const starts = [0, ...figures.map(({ end }) => end)];
    masked = starts.map((start, index) => masked.slice(start, figures[index]?.start)).join(MASK);
  }
  return masked;
});

function asFigure(text: string, { start, end, value, unit }: Found): Figure {
  return { start, end, text: text.slice(start, end), value, unit };
}
