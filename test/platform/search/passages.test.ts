import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitIntoPassages } from '../../../src/platform/search/passages.ts';

const numbered = (count, write) => Array.from({ length: count }, (_, i) => write(i));

test('a passage begins with the headings that it stands under', () => {
  expect(splitIntoPassages('Fees\r\n====\r\n## Villas\r\nTwo percent.\r\n## Flats\r\nOne.\r\n# Contact')).toEqual([
    'Fees\n## Villas\nTwo percent.',
    'Fees\n## Flats\nOne.',
    '# Contact',
  ]);
});

test('a hashtag and a comment in code are not headings', () => {
  const text = '#dubai\n\n```\n# a comment\n```\n\nThe end.';
  expect(splitIntoPassages(text)).toEqual([text]);
  expect(splitIntoPassages(' \n')).toEqual([]);
});

test.each([(i) => `Flat ${i} costs 1.5 million in all.`, (i) => `هل الشقة رقم ${i} متاحة للإيجار؟`])(
  'a long paragraph is cut between sentences',
  (write) => {
    const sentences = numbered(100, write);
    const passages = splitIntoPassages(`# Flats\n${sentences.join(' ')}`);
    expect(passages.length).toBeGreaterThan(2);
    expect(passages.filter((passage) => !passage.startsWith('# Flats\n'))).toEqual([]);
    expect(sentences.filter((sentence) => !passages.some((passage) => passage.includes(sentence)))).toEqual([]);
  },
);

test('every part of a long table has the column names and whole rows', () => {
  const rows = numbered(200, (i) => `| ${i} | Sea view. High floor. |`);
  const parts = splitIntoPassages(['| Unit | Note |', '|---|---|', ...rows].join('\n')).map((part) => part.split('\n'));
  expect(parts.length).toBeGreaterThan(2);
  expect(new Set(parts.map((lines) => lines[0]))).toEqual(new Set(['| Unit | Note |']));
  expect(parts.flatMap((lines) => lines.slice(2))).toEqual(rows);
});

test('text with no break is cut between characters', () => {
  const passages = splitIntoPassages(`a${'😀'.repeat(3000)}`);
  expect(passages.join('')).toBe(`a${'😀'.repeat(3000)}`);
  expect(passages.every((passage) => passage.isWellFormed() && passage.length <= 1000)).toBe(true);
});

test('no word is lost, whatever the layout', async () => {
  const gaps = fc.constantFrom(' ', '. ', '\n', '\n\n', '\n# ', '\n### ', '\n---\n', ' | ', '\n|-|-|\n', '\n```\n');
  const layouts = fc.array(fc.oneof(fc.constant(' '.repeat(30)), gaps), { size: 'large' });
  await fc.assert(
    fc.property(layouts, (layout) => {
      const text = layout.map((gap, i) => `${gap}word${i}`).join('');
      expect(
        new Set(
          splitIntoPassages(text)
            .join(' ')
            .match(/word\d+/g),
        ).size,
      ).toBe(layout.length);
    }),
  );
});
