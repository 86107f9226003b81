import { LRUCache } from 'lru-cache';

const MOST_TEXTS = 20_000;
const MOST_CHARACTERS = 2_000_000;

/** A pure function of a text that keeps its latest results. Callers share them, and must not change them. */
export function remembered<Result extends NonNullable<unknown>>(
  read: (text: string) => Result,
): (text: string) => Result {
  const results = new LRUCache<string, Result>({
    max: MOST_TEXTS,
    maxSize: MOST_CHARACTERS,
    sizeCalculation: (_, text) => text.length + 1,
  });
  // The cache's own `memo` does the same, more slowly, and this runs for each word of each message.
  return (text) => {
    const known = results.get(text);
    if (known !== undefined) return known;
    const result = read(text);
    results.set(text, result);
    return result;
  };
}
