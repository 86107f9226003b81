import { words } from '../platform/text.ts';

/** Folding hundreds of phrases takes longer than the rest of a turn, and a version's lists never change. */
const foldedLists = new WeakMap<string[], string[]>();

const spaced = (text: string): string => ` ${words(text).join(' ')} `;

/** The first of `phrases` that stands in the text as whole words, however they are spelled or punctuated. */
export function findPhrase(text: string, phrases: string[]): string | undefined {
  if (phrases.length === 0) return undefined;
  const folded = foldedLists.get(phrases) ?? phrases.map(spaced);
  foldedLists.set(phrases, folded);
  const searched = spaced(text);
  return phrases[folded.findIndex((phrase) => phrase.trim() && searched.includes(phrase))];
}
