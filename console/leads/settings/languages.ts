import { languageName } from '../../agents/names.ts';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

/** Every two-letter code that has a name, but for the old ones that another has replaced. */
export const LANGUAGES = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
  .filter((code) => languageName(code) !== code && (code === 'tl' || Intl.getCanonicalLocales(code)[0] === code))
  .map((value) => ({ value, label: languageName(value) }))
  .sort((a, b) => a.label.localeCompare(b.label));
