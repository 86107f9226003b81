import type { TextName, Texts } from '../../src/contract/texts.ts';

/** The fixed texts with one of them rewritten in one language. A blank one goes back to its default. */
export function rewritten(texts: Texts, name: TextName, language: string, text: string): Texts {
  const { [language]: _, ...versions } = texts[name] ?? {};
  const all = Object.entries({ ...texts, [name]: text.trim() ? { ...texts[name], [language]: text } : versions });
  return Object.fromEntries(all.filter(([, each]) => Object.keys(each).length > 0));
}
