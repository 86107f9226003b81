import { Bm25 } from './bm25.ts';
import { isContentWord } from './common-words.ts';
import { type Candidate, Meanings } from './meanings.ts';
import { readQuery } from './query.ts';
import { relevanceFloor } from './relevance.ts';
import { grams, searchWords, stem } from './terms.ts';

export interface Passage {
  id: string;
  /** The title of its document. */
  title: string;
  text: string;
  vector?: Float32Array;
}

export interface Search {
  text: string;
  /** The person's earlier words, oldest first. They count, for less, when `text` is too short to stand alone. */
  context?: string;
  /** The embedding of the question. A passage with no vector of this length is found by its words alone. */
  vector?: Float32Array;
  limit: number;
  allow?: (id: string) => boolean;
}

export interface Hit {
  id: string;
  /** From 0 to 1. It orders the hits of one search, and means nothing across searches. */
  score: number;
  /** Whether the passage is worth showing to a model that has not asked for it. */
  relevant: boolean;
}

/** Embedding models differ in scale; this cosine suits those that put unrelated texts near zero. */
const RELEVANT_SIMILARITY = 0.5;

/** The passages of one workspace, in memory, searched by stems, letter runs and, where there are vectors, meaning. */
export class PassageIndex {
  private readonly passages: Omit<Passage, 'vector'>[] = [];
  private readonly slots = new Map<string, number>();
  private readonly freeSlots: number[] = [];
  private readonly byStem = new Bm25((word) => [stem(word)]);
  private readonly byGram = new Bm25((word) => (isContentWord(word) ? grams(word) : []));
  private meanings = new Meanings();

  /** Adds a passage, or replaces the one with its ID. */
  add({ vector, ...passage }: Passage): void {
    this.remove(passage.id);
    const slot = this.freeSlots.pop() ?? this.passages.length;
    this.passages[slot] = passage;
    this.slots.set(passage.id, slot);
    const words = wordsOf(passage);
    this.byStem.add(slot, words);
    this.byGram.add(slot, words);
    this.meanings.set(slot, vector);
  }

  remove(id: string): void {
    const slot = this.slots.get(id);
    if (slot === undefined) return;
    const words = wordsOf(this.passages[slot] as Passage);
    this.byStem.remove(slot, words);
    this.byGram.remove(slot, words);
    this.meanings.set(slot, undefined);
    delete this.passages[slot];
    this.slots.delete(id);
    this.freeSlots.push(slot);
  }

  setVector(id: string, vector: Float32Array): void {
    const slot = this.slots.get(id);
    if (slot !== undefined) this.meanings.set(slot, vector);
  }

  forgetVectors(): void {
    this.meanings = new Meanings();
  }

  /** The best passages, best first. */
  search({ text, context = '', vector, limit, allow = () => true }: Search): Hit[] {
    const { subjects, earlierSubjects, weights } = readQuery(text, context);
    let candidates: Candidate[] = [];
    this.slots.forEach((slot, id) => {
      if (allow(id)) candidates.push({ slot, score: 0, similarity: undefined });
    });
    scoreWords(candidates, [this.byStem.scores(weights), this.byGram.scores(weights)]);
    if (vector) candidates = this.meanings.score(candidates, vector);

    const statistics = { passages: this.slots.size, frequency: (term: string) => this.byStem.frequency(term) };
    const floors = [subjects, earlierSubjects]
      .filter((words) => words.length > 0)
      .map((words) => relevanceFloor(words, statistics));
    const passageIn = (slot: number) => this.passages[slot] as Passage;
    // Ties go by ID, so that every process gives the same answer.
    const isBetter = (a: Candidate, b: Candidate) =>
      a.score === b.score ? passageIn(a.slot).id < passageIn(b.slot).id : a.score > b.score;
    return best(candidates, limit, isBetter).map(({ slot, score, similarity = 0 }) => ({
      id: passageIn(slot).id,
      score,
      relevant: floors.some((isMetBy) => similarity >= RELEVANT_SIMILARITY || isMetBy(wordsOf(passageIn(slot)))),
    }));
  }
}

/** The title counts twice. */
function wordsOf({ title, text }: Passage): string[] {
  return searchWords(`${title} ${title} ${text}`);
}

/** The mean of the rankings, each as a share of its best score. */
function scoreWords(candidates: Candidate[], rankings: Float32Array[]): void {
  for (const scores of rankings) {
    const top = candidates.reduce((most, { slot }) => Math.max(most, scores[slot] ?? 0), 0) || 1;
    for (const candidate of candidates) candidate.score += (scores[candidate.slot] ?? 0) / top / rankings.length;
  }
}

/** Sorts only the few that make the cut. */
function best(candidates: Candidate[], limit: number, isBetter: (a: Candidate, b: Candidate) => boolean): Candidate[] {
  const top: Candidate[] = [];
  for (const candidate of candidates) {
    if (candidate.score <= 0) continue;
    const place = top.findLastIndex((other) => isBetter(other, candidate)) + 1;
    if (place >= limit) continue;
    top.splice(place, 0, candidate);
    if (top.length > limit) top.pop();
  }
  return top;
}
