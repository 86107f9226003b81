import { stemmer } from 'stemmer';
import { remembered } from '../remembered.ts';
import { words } from '../text.ts';
import { isContentWord } from './common-words.ts';

/** No word is longer; what is, such as a pasted key, is matched by its start. */
const MAX_WORD_LENGTH = 40;
const GRAM_SIZES = [3, 4];

// After the Light10 stemmer (Larkey and others, 2007), with the possessives of conversation. Spelled as `fold` spells.
const ARABIC_ARTICLE = /^(?:[وف]?[بك]?ال|[وف]?لل)(?=..)|^و(?=...)/;
const ARABIC_SUFFIXES = ['ها', 'كم', 'هم', 'نا', 'ان', 'ات', 'ون', 'ين', 'يه', 'تي', 'تك', 'ه', 'ي'];

/** The distinct stemmed content words of a text. */
export function searchTerms(text: string): string[] {
  return [...new Set(searchWords(text).filter(isContentWord).map(stem))];
}

/** The folded words of a text, as they are indexed and looked up. */
export function searchWords(text: string): string[] {
  return words(text).map((word) => word.slice(0, MAX_WORD_LENGTH).toWellFormed());
}

export const stem = remembered((word) => {
  if (/^[a-z]+$/.test(word)) return stemmer(word);
  let rest = word.replace(ARABIC_ARTICLE, '');
  for (const suffix of ARABIC_SUFFIXES) {
    if (rest.endsWith(suffix) && rest.length - suffix.length >= 3) rest = rest.slice(0, -suffix.length);
  }
  return rest;
});

/** The runs of letters by which a misspelt or differently inflected word is still found. */
export const grams = remembered((word) => {
  const padded = ` ${word.replace(ARABIC_ARTICLE, '')} `;
  return GRAM_SIZES.flatMap((size) =>
    Array.from({ length: padded.length - size + 1 }, (_, start) => padded.slice(start, start + size)),
  );
});
