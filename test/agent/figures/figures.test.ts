import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findFigures, maskFigures, unverifiedFigures } from '../../../src/agent/figures/index.ts';
import '../../support/seed.ts';
import { FIGURES, NEAR_MISSES } from './cases.ts';

const read = (text: string) => findFigures(text).map(({ value, unit }) => [value, unit ?? []].flat().join(' '));

describe('finding figures (model-labelled)', () => {
  test.each(FIGURES)('reads %j', (text, ...figures) => {
    expect(read(text)).toEqual(figures);
  });

  test.each(NEAR_MISSES)('lets %j pass', (text) => {
    expect(findFigures(text)).toEqual([]);
  });

  test('points into the text as it was given', () => {
    expect(findFigures('🏠 السِّعر: ٧٥٠٠ درهم.')).toEqual([
      { start: 12, end: 21, text: '٧٥٠٠ درهم', value: 7500, unit: 'dirham' },
    ]);
  });
});

describe('verifying figures (model-labelled)', () => {
  test.each([
    ['It costs 2750 dirhams.', 'A valuation costs AED 2,750.'],
    ['It costs AED 2,750.00.', 'التقييم ٢٧٥٠ درهم'],
    ['ألفان وسبعمائة وخمسون درهماً', 'AED 2,750'],
    ['The fee is 2750.', 'AED 2,750'],
    ['Ejari is 220.', 'Ejari registration: AED 220'],
    ['Ejari is 220.', 'Ejari: 220'],
    ['AED 1.1M', 'AED 1,100,000'],
    ['four percent', '٤٪'],
    ['AED 4,500', 'All prices are in dirhams.\nPrice: 4500'],
    ['AED 60,000', 'AED 60,000 a year'],
    ['AED 60,000 per annum', 'الإيجار السنوي 60 ألف درهم'],
    ['AED 5,000/month', '| Type | Monthly rent (AED) |\n|-|-|\n| Studio | 5000 |'],
    ['AED 60,000 a year', 'All rents are per year. Studios are AED 60,000.'],
    ['Ready in a month, at AED 900.', 'AED 900'],
    ['AED 2,750', '{"price":2750,"currency":"AED"}'],
    ['AED 25', '{"currency":"aed","items":[{"fee":{"amount":"25.00"}}]}'],
    ['AED 5,000 a month', '[{"monthlyRentAed":5000}]'],
    ['AED 5,000 a month', '{"rent":5000,"currency":"AED","period":"month"}'],
    ['5%', '{"vat_percent":5}'],
    ['AED 90', '{"note":"First line\\nTyping is \\u0669\\u0660 AED"}'],
    ['AED 90', '[Updated] Typing is AED 90'],
  ])('%j stands on %j', (reply, source) => {
    expect(findFigures(reply)).toHaveLength(1);
    expect(unverifiedFigures(reply, ['We open at nine.', source])).toEqual([]);
  });

  test.each([
    ['USD 2,750', 'AED 2,750'],
    ['$2,750', '2750 dirhams'],
    ['MAD 2,750', '2750 dirhams'],
    ['QAR 300', 'SAR 300'],
    ['$500 CAD', 'USD 500'],
    ['In dollars it is 2,750.', 'AED 2,750'],
    ['AED 2,751', 'AED 2,750'],
    ['AED 2.75', 'AED 2,750'],
    ['AED 2 million', 'AED 2'],
    ['5%', 'AED 5'],
    ['The fee is 5.', 'VAT is 5%.'],
    ['AED 1,200', 'The flat has 1,200 sq ft and its price is in AED.'],
    ['AED 4,500', 'Price: 4500'],
    ['AED 4,500', 'We take AED and USD.\nPrice: 4500'],
    ['AED 60,000 per month', 'AED 60,000 per year'],
    ['The monthly rent is AED 60,000.', 'AED 60,000 سنوياً'],
    ['AED 900 a month', 'AED 900, ready in a month'],
    ['AED 900 a month', 'Rent is AED 5,000 per month. The deposit is AED 900.'],
    ['USD 2,750', '[{"price":2750,"currency":"AED"},{"price":750,"currency":"USD"}]'],
    ['AED 1,204', '{"price":2750,"currency":"AED","id":1204,"floor":1204}'],
    ['AED 120', '{"price":2750,"currency":"AED","stock":120}'],
    ['AED 275,000', '{"amount_cents":275000,"currency":"AED"}'],
    ['AED ५००', 'AED ७००'],
  ])('%j does not stand on %j', (reply, source) => {
    expect(unverifiedFigures(reply, [source])).toHaveLength(1);
  });

  test('names only the figures that lack a source', () => {
    const stopped = unverifiedFigures('AED 1.5–2 million, plus 4%', ['From AED 1,500,000', 'The fee is 4%']);
    expect(stopped.map(({ text }) => text)).toEqual(['2 million']);
  });

  test('reads no source for a reply without a figure', () => {
    const unreadable = null as unknown as string;
    expect(unverifiedFigures('We open at 9.', [unreadable])).toEqual([]);
    expect(() => unverifiedFigures('AED 9', [unreadable])).toThrow();
  });

  test('survives JSON of any depth', () => {
    expect(unverifiedFigures('AED 9', [`${'['.repeat(50_000)}${']'.repeat(50_000)}`])).toHaveLength(1);
  });
});

test('masking keeps everything but the figures', () => {
  expect(maskFigures('A 2-bedroom is **AED 1.9M**, plus ٤٪. Call 800 1234.')).toBe(
    'A 2-bedroom is **[unverified figure]**, plus [unverified figure]. Call 800 1234.',
  );
});

describe('for any text', () => {
  const cases = [...FIGURES.map(([text]) => text), ...NEAR_MISSES];
  const piece = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(...cases.flatMap((text) => text.split(' '))) },
    { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 3 }) },
  );
  const texts = fc
    .array(fc.tuple(piece, fc.constantFrom(' ', ' ', ' ', '', '\n', ' | ')), { maxLength: 20, size: 'max' })
    .map((pieces) => pieces.flat().join(''));
  const always = (check: (text: string) => void) => fc.assert(fc.property(texts, check), { numRuns: 1000 });

  test('figures are in order, apart, and cut from the text', async () => {
    await always((text) => {
      let end = 0;
      for (const figure of findFigures(text)) {
        expect(figure.start).toBeGreaterThanOrEqual(end);
        expect(figure.end).toBeGreaterThan(figure.start);
        expect(text.slice(figure.start, figure.end)).toBe(figure.text);
        end = figure.end;
      }
    });
  });

  test('masking leaves no figure', async () => {
    await always((text) => {
      expect(findFigures(maskFigures(text))).toEqual([]);
    });
  });

  test('a text verifies its own readable figures, and nothing else does', async () => {
    await always((text) => {
      expect(unverifiedFigures(text, [text]).filter(({ value }) => !Number.isNaN(value))).toEqual([]);
      expect(unverifiedFigures(text, [maskFigures(text)])).toEqual(findFigures(text));
    });
  });
});
