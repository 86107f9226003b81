import { seededRandom } from '../../test/support/random.ts';
import { times } from './timing.ts';

const VOCABULARY = 30_000;

/** Writes made-up text of so many words: in English letters for an even position, and in Arabic for an odd one. */
export function createWriter(): (position: number, words: number) => string {
  const random = seededRandom(1);
  /** Zipf's law, as in real text: the first items come far more often than the last. */
  const pick = (items: string[]) => items[Math.floor((items.length + 1) ** random.next()) - 1] as string;

  function language(grammar: string, letters: string): (words: number) => string {
    const invented = times(VOCABULARY, () => times(random.between(4, 10), () => pick([...letters])).join(''));
    const vocabulary = [...grammar.split(' '), ...invented];
    return (words) => times(words, () => pick(vocabulary)).join(' ');
  }

  const english = language('the of and to in a is for that with', 'etaoinshrdlcumwfgypbvk');
  const arabic = language('في من على أن إلى عن مع هذا', 'اليمونرتبعدسفهكقحجشطصخ');
  return (position, words) => (position % 2 ? arabic : english)(words);
}
