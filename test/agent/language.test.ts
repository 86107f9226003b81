import { expect, test } from 'vitest';
import { languageOf } from '../../src/agent/language.ts';

test.each([
  ['نعم', 'en', [], 'ar'],
  ['أريد شقة في Dubai Marina Tower', 'en', [], 'ar'],
  ['What does إقامة mean on my form?', 'ar', [], 'en'],
  ['ok 👍', 'ar', [], 'ar'],
  ['dana.k@example.com', 'ar', [], 'ar'],
  ['123', undefined, ['fr'], 'en'],
  ['Bonjour, je cherche un appartement', 'en', [], 'en'],
  ['Bonjour, je cherche un appartement', 'en', ['fr'], 'fr'],
  ['I am looking for an apartment', 'fr', ['fr'], 'en'],
  ['Ich möchte eine Wohnung mieten', undefined, ['fr'], 'en'],
  ['ok', 'fr', ['fr'], 'fr'],
])('"%s" after %s, with texts in %j, is %s', (text, previous, others, language) => {
  expect(languageOf(text, previous, ['en', 'ar', ...others])).toBe(language);
});
