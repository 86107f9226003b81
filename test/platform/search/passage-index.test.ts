import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PassageIndex } from '../../../src/platform/search/passage-index.ts';
import { searchTerms } from '../../../src/platform/search/terms.ts';
import { dot, unit } from '../../../src/platform/search/vectors.ts';
import { seededRandom } from '../../support/random.ts';

function indexOf(texts, vectors = {}) {
  const index = new PassageIndex();
  for (const [id, text] of Object.entries<string>(texts)) index.add({ id, title: '', text, vector: vectors[id] });
  return index;
}

const relevant = (index, text, more = {}) =>
  index
    .search({ text, limit: 5, ...more })
    .filter((hit) => hit.relevant)
    .map((hit) => hit.id);

const AGENCY = {
  valuation: 'Hello! A property valuation in Dubai costs AED 2,750. Thank you for your time, we are here to help.',
  hours: 'Our Dubai office opens every morning, and has good parking all day. Unit 0042 is in region NA.',
  residence: 'مرحبا، شكرا لكم. نستخرج إقامة المستثمر ونقدم خدمات تأسيس الشركات كل صباح في برج السلام، Dubai',
};
const filler = (count) => Array.from({ length: count }, (_, i) => [`f${i}`, `Dubai listing ${i} in tower ${i % 90}`]);

describe.each([0, 10_000])('three passages among %i others', (others) => {
  const index = indexOf({ ...AGENCY, ...Object.fromEntries(filler(others)) });

  test.each([
    ['What does a property valuation cost?', 'valuation'],
    ['valuations', 'valuation'],
    ['valuaton', 'valuation'],
    ['Hi, my cousin Zebediah from Kathmandu wonders about parking', 'hours'],
    ['Are you open in the morning?', 'hours'],
    ['٠٠٤٢', 'hours'],
    ['اقامة', 'residence'],
    ['إِقَامَة', 'residence'],
    ['السلام عليكم، كم سعر الاقامه؟', 'residence'],
    ['وين برج السلام', 'residence'],
    ['تأسيس', 'residence'],
  ])('%s finds %s', (text, id) => expect(relevant(index, text)).toEqual([id]));

  test.each([
    'Hello',
    'Good morning!',
    'hi, how are you?',
    'Thank you so much for your help, have a nice day',
    'السلام عليكم ورحمة الله وبركاته',
    'صباح الخير',
    'شكراً جزيلاً',
    '👍',
  ])('%s brings nothing, even after a question', (text) => {
    expect(relevant(index, text, { context: 'What does a valuation cost?' })).toEqual([]);
  });

  test.each(['What is the weather like in Dubai?', 'best time to visit Mars', '0043'])('%s is too weak', (text) => {
    expect(relevant(index, text)).toEqual([]);
  });
});

test('a workspace about one subject answers a chatty question on it', () => {
  const index = indexOf({ a: 'Golden visa rules', b: 'Golden visa papers', c: 'Golden visa renewal' });
  expect(relevant(index, 'My uncle Zebediah from Kathmandu fancies a golden visa')).toHaveLength(3);
});

test('a will is a subject, and "I will" is not', () => {
  const index = indexOf({ wills: 'We draft a will.', leases: 'We review leases.' });
  expect(relevant(index, 'I need a will')).toEqual(['wills']);
  expect(relevant(index, 'ok I will')).toEqual([]);
});

describe('follow-ups', () => {
  const index = indexOf({
    flatCharges: 'Service charges for apartments are billed yearly.',
    villaCharges: 'Service charges for villas are billed by the plot, each quarter.',
    villaPets: 'Villas allow pets.',
    parking: 'Parking is free.',
  });
  const context = 'What are the service charges for apartments?';

  test('are searched with the earlier words', () => {
    expect(relevant(index, 'and for villas?')[0]).toBe('villaPets');
    expect(relevant(index, 'and for villas?', { context })[0]).toBe('villaCharges');
    expect(relevant(index, 'how much?', { context })[0]).toBe('flatCharges');
  });

  test('give way to a new subject', () => {
    expect(relevant(index, 'parking?', { context })[0]).toBe('parking');
    expect(relevant(index, 'Is parking free for guests who stay overnight?', { context })).toEqual(['parking']);
  });
});

test('a passage that is not allowed takes no place among the hits', () => {
  const index = indexOf({ secret: 'lease lease', open: 'the lease of the harbour office' });
  expect(relevant(index, 'lease', { limit: 1 })).toEqual(['secret']);
  expect(relevant(index, 'lease', { limit: 1, allow: (id) => id !== 'secret' })).toEqual(['open']);
});

test('a title finds its passage', () => {
  const index = indexOf(AGENCY);
  index.add({ id: 'pets', title: 'Pets', text: 'Cats are allowed.' });
  expect(relevant(index, 'pets')).toEqual(['pets']);
});

test('vectors find by meaning, and words still find a passage without one', () => {
  const index = indexOf(AGENCY, { valuation: Float32Array.of(9, 1), residence: Float32Array.of(0, 3) });
  const vector = Float32Array.of(0.01, 0.2);
  expect(relevant(index, 'investor visa', { vector })).toEqual(['residence']);
  expect(relevant(index, 'parking', { vector })).toContain('hours');
  expect(relevant(index, 'thanks', { vector })).toEqual([]);
  expect(relevant(index, 'valuation', { vector: Float32Array.of(0, 1, 0) })).toEqual(['valuation']);
});

test('after any additions and removals it answers as a new index would', async () => {
  const text = fc.array(fc.constantFrom('villa', 'villas', 'fee', 'the', 'إقامة')).map((words) => words.join(' '));
  const steps = fc.array(fc.tuple(fc.constantFrom('a', 'b', 'c', 'd'), fc.option(text, { freq: 3 })));
  await fc.assert(
    fc.property(steps, text, (steps, question) => {
      const index = new PassageIndex();
      for (const [id, text] of steps) text === null ? index.remove(id) : index.add({ id, title: '', text });
      const left = Object.entries(Object.fromEntries(steps)).filter(([, text]) => text !== null);
      const search = { text: question, limit: 3 };
      expect(index.search(search)).toEqual(indexOf(Object.fromEntries(left)).search(search));
    }),
  );
});

test('search terms are the distinct stems of the content words', () => {
  expect(searchTerms('Thanks! Renting the villas, and a villa: 0042')).toEqual(['rent', 'villa', '0042']);
  expect(searchTerms('هل والشركات')).toEqual(searchTerms('شركة'));
});

test('among too many vectors to compare them all, the nearest are still found, and so is a passage with none', () => {
  const random = seededRandom(1);
  // As many models make them: all close together, with a few dimensions that stray far.
  const noise = () => new Float32Array(1500).map((_, i) => (random.next() - 0.5) * (i % 100 ? 1 : 5));
  const middle = noise();
  const vectors = Array.from({ length: 2000 }, () => unit(noise().map((value, i) => value + 2 * middle[i]!)));
  const index = new PassageIndex();
  for (const [id, vector] of vectors.entries()) index.add({ id: `${id}`, title: '', text: '', vector });
  index.remove('1999');
  index.add({ id: 'bare', title: '', text: 'Zeppelin tours' });

  for (const id of [5, 1000, 1998]) {
    const vector = unit(noise()).map((value, i) => value + vectors[id]![i]!);
    const cosines = vectors.slice(0, -1).map((each, id) => ({ id: `${id}`, cosine: dot(each, vector) }));
    const nearest = cosines.sort((a, b) => b.cosine - a.cosine).slice(0, 3);
    const hits = index.search({ text: 'zeppelin', vector, limit: 4 });
    expect(hits.map((hit) => hit.id)).toEqual(['bare', ...nearest.map((each) => each.id)]);
  }
});
