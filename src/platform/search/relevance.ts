import { isContentWord, isEverydayWord } from './common-words.ts';
import { grams, stem } from './terms.ts';

// Evidence is counted in rare words. One that is in a single passage, or in one of every twenty, counts as 1.
const RARE_ONE_IN = 20;
const EVERYDAY_WEIGHT = 0.2;
const MIN_WEIGHT = 0.1;
/** Words found nowhere are most often names and chatter, so they count against a passage only so far. */
const UNKNOWN_WEIGHT = 0.5;
const MAX_UNKNOWN_WEIGHT = 2;
/** A passage is relevant when it holds this much, or else this share of all that was asked. */
const ENOUGH_EVIDENCE = 2.5;
const ENOUGH_SHARE = 0.33;
/** The share of their letter runs that two spellings of one word have in common. */
const MIN_LIKENESS = 0.5;

export interface Statistics {
  passages: number;
  /** How many passages hold a stem. */
  frequency(term: string): number;
}

/**
 * The relevance floor for the subjects of a question, as a test of a passage's words. A BM25 score cannot serve: it
 * grows with the workspace and with the question, and something always comes first.
 */
export function relevanceFloor(subjects: string[], statistics: Statistics): (passage: string[]) => boolean {
  const asked = [...new Map(subjects.map((word) => [stem(word), word]))].map(([term, word]) => {
    const frequency = statistics.frequency(term);
    const rarity = frequency > 0 ? rarityOf(frequency, statistics.passages) : UNKNOWN_WEIGHT;
    const weight = isEverydayWord(word) ? Math.min(rarity, EVERYDAY_WEIGHT) : rarity;
    return { term, weight, known: frequency > 0, isLike: likenessTo(word) };
  });
  const known = sum(asked.filter((subject) => subject.known));
  const total = known + Math.min(sum(asked) - known, MAX_UNKNOWN_WEIGHT);
  // Everyday words are never enough, even when nothing else was asked.
  const telling = new Set(subjects.filter((word) => !isEverydayWord(word)).map(stem));

  return (passage) => {
    const words = [...new Set(passage)].filter(isContentWord);
    const terms = new Set(words.map(stem));
    const held = asked.filter(({ term, isLike }) => terms.has(term) || words.some(isLike));
    const tellingHeld = held.filter(({ term }) => telling.has(term)).length;
    // Two words that a whole workspace is about weigh little, yet a passage with all that can be found is no accident.
    if (tellingHeld > 1 && sum(held) >= known) return true;
    return tellingHeld > 0 && sum(held) >= Math.min(ENOUGH_EVIDENCE, ENOUGH_SHARE * total);
  };
}

function rarityOf(frequency: number, passages: number): number {
  const rarity = Math.log((passages + 1) / frequency) / Math.log(Math.min(passages + 1, RARE_ONE_IN));
  return Math.max(MIN_WEIGHT, Math.min(1, rarity));
}

/** Short words and numbers that look alike are different words, so they must match exactly. */
function likenessTo(word: string): (other: string) => boolean {
  if (word.length < 5 || /\d/.test(word)) return () => false;
  const own = grams(word);
  return (other) => {
    const padded = ` ${other} `;
    const shared = own.reduce((count, gram) => count + Number(padded.includes(gram)), 0);
    // Most words fail before their own runs are counted.
    if ((2 * shared) / own.length < MIN_LIKENESS) return false;
    return (2 * shared) / (own.length + grams(other).length) >= MIN_LIKENESS;
  };
}

function sum(subjects: { weight: number }[]): number {
  return subjects.reduce((total, { weight }) => total + weight, 0);
}
