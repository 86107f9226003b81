import { findFigures } from '../../agent/figures/index.ts';
import type { DocumentFilter } from '../../contract/api/knowledge.ts';
import { CUSTOMER, mayRead, type Reader } from '../../domain/knowledge/readers.ts';
import { takingBreaks } from '../../platform/breaks.ts';
import { fold, words } from '../../platform/text.ts';
import type { Shelf, Shelved } from './shelf.ts';

const PASSAGES_SEARCHED = 200;
/** Whole lines where there are any, and few enough to be read in a few milliseconds. */
const STRETCH = /.{1,5000}(?:\n|$)|.{1,5000}\s|.{1,5000}/gs;

/** The documents that a reader may see and a filter lets through. A search goes by their names and by their text. */
export async function browse(
  shelf: Shelf,
  reader: Reader,
  { search = '', show, matter }: DocumentFilter,
): Promise<Shelved[]> {
  const typed = words(search);
  const hits = typed.length > 0 ? shelf.search(reader, { text: search, limit: PASSAGES_SEARCHED }) : [];
  const foundByText = new Set(hits.filter(({ relevant }) => relevant).map(({ document }) => document.id));
  const takeBreak = takingBreaks();
  const chosen: Shelved[] = [];
  for (const document of shelf.list(reader)) {
    if (matter && document.head.matter !== matter) continue;
    const { id, title, category, key } = document.head;
    const names = typed.length > 0 ? fold(`${title} ${category} ${key}`) : '';
    const isFound = foundByText.has(id) || typed.every((word) => names.includes(word));
    if (isFound && (await isShown(document, show))) chosen.push(document);
    await takeBreak();
  }
  return chosen;
}

async function isShown(document: Shelved, show: DocumentFilter['show']): Promise<boolean> {
  const { verifiedAt, restricted, enabled } = document.head;
  if (show === 'unverified-figures') return hasUnverifiedFigures(document);
  return (
    !show ||
    {
      verified: verifiedAt !== null,
      'members-only': !mayRead(CUSTOMER, document.head),
      restricted,
      disabled: !enabled,
    }[show]
  );
}

export async function hasUnverifiedFigures(document: Shelved): Promise<boolean> {
  if (document.head.verifiedAt) return false;
  document.holdsFigures ??= await holdFigures([document.head.title, ...document.passages]);
  return document.holdsFigures;
}

async function holdFigures(texts: string[]): Promise<boolean> {
  const takeBreak = takingBreaks();
  for (const text of texts) {
    if (findFigures(text).length > 0) return true;
    await takeBreak();
  }
  return false;
}

/** Where the figures stand in a text of any length. */
export async function locateFigures(text: string): Promise<{ start: number; end: number }[]> {
  const takeBreak = takingBreaks();
  const spans = [];
  for (const { 0: stretch, index } of text.matchAll(STRETCH)) {
    for (const { start, end } of findFigures(stretch)) spans.push({ start: index + start, end: index + end });
    await takeBreak();
  }
  return spans;
}
