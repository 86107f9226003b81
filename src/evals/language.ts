import { languageOf } from '../agent/language.ts';
import type { Exchange } from '../contract/evals.ts';
import { words } from '../platform/text.ts';

const USUAL = ['en', 'ar'];
const COMMON = [...USUAL, 'de', 'es', 'fa', 'fr', 'hi', 'it', 'nl', 'pt', 'ru', 'tr', 'ur', 'zh'];
/** In less than this, neighbouring languages are too easily taken for each other. */
const ENOUGH_WORDS = 8;

function languageIn(text: string, previous: string | undefined, likely: string | undefined): string | undefined {
  if (!/\p{L}/u.test(text)) return previous;
  const candidates = words(text).length < ENOUGH_WORDS ? USUAL : COMMON;
  return languageOf(text, previous, likely ? [...candidates, likely] : candidates);
}

/** Undefined for a reply with no letters. */
export const languageOfReply = (text: string, wanted: string): string | undefined =>
  languageIn(text, undefined, wanted === 'same' ? undefined : wanted);

/** As of the last exchange: a word or two changes nothing. Undefined while they have typed and spoken nothing. */
export function languageOfPerson(exchanges: Exchange[], likely: string | undefined): string | undefined {
  const own = exchanges.filter(({ tapped }) => !tapped);
  const texts = own.map(({ said, file }) => said || (file?.kind === 'voice' && file.text) || '');
  return texts.reduce<string | undefined>((previous, text) => languageIn(text, previous, likely), undefined);
}

const names = new Intl.DisplayNames('en', { type: 'language' });

export const languageName = (code: string): string => names.of(code) ?? code;
