import { seededRandom } from '../../test/support/random.ts';
import { times } from './timing.ts';

const VOCABULARY = 30_000;

/** Made-up English and Arabic. An even position is English, and an odd one Arabic. */
export function createProse() {
  const random = seededRandom(1);
  /** Zipf's law, as in real text: the first items come far more often than the last. */
  const pick = (items: string[]) => items[Math.floor((items.length + 1) ** random.next()) - 1] as string;

  function language(grammar: string, alphabet: string): string[] {
    const letters = [...alphabet];
    const invented = times(VOCABULARY, () => times(random.between(4, 10), () => pick(letters)).join(''));
    return [...grammar.split(' '), ...invented];
  }

  const languages = [
    language('the of and to in a is for that with', 'etaoinshrdlcumwfgypbvk'),
    language('في من على أن إلى عن مع هذا', 'اليمونرتبعدسفهكقحجشطصخ'),
  ];
  return {
    write: (position: number, words: number) => times(words, () => pick(languages[position % 2]!)).join(' '),
    /** The word of this rank, from the most common. */
    word: (position: number, rank: number) => languages[position % 2]![rank]!,
  };
}
