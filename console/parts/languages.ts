const NAMES = new Intl.DisplayNames('en', { type: 'language' });
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

export const languageName = (code: string): string => NAMES.of(code) ?? code;

const optionOf = (value: string) => ({ value, label: languageName(value) });

/** Every two-letter code that has a name, but for the old ones that another has replaced. */
export const LANGUAGES = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
  .filter((code) => languageName(code) !== code && (code === 'tl' || Intl.getCanonicalLocales(code)[0] === code))
  .map(optionOf)
  .sort((a, b) => a.label.localeCompare(b.label));

export function languageOptions(inUse: string[]) {
  return [
    { group: 'In use', items: [...new Set(inUse)].map(optionOf) },
    { group: 'Add a language', items: LANGUAGES.filter(({ value }) => !inUse.includes(value)) },
  ];
}
