const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;

// A posting is a slot and a term's count there, packed into one small integer to keep the index light.
const MAX_COUNT = 255;
const firstPosting = (slot: number) => (slot << 8) | 1;
const slotOf = (posting: number) => posting >> 8;
const countOf = (posting: number) => posting & MAX_COUNT;

/** An inverted index, ranked by Okapi BM25. A text is a list of words, and is known by a small number, its slot. */
export class Bm25 {
  private readonly termsOf: (word: string) => string[];
  private readonly postings = new Map<string, number[]>();
  /** Finding a word's lists is most of the cost of indexing, so they are remembered through a run of additions. */
  private readonly remembered = new Map<string, number[][]>();
  private readonly lengths: number[] = [];
  private totalLength = 0;
  private size = 0;

  constructor(termsOf: (word: string) => string[]) {
    this.termsOf = termsOf;
  }

  add(slot: number, words: string[]): void {
    let length = 0;
    for (const word of words) {
      for (const list of this.listsOf(word)) {
        const last = list.at(-1);
        if (last === undefined || slotOf(last) !== slot) list.push(firstPosting(slot));
        else if (countOf(last) < MAX_COUNT) list[list.length - 1] = last + 1;
        length++;
      }
    }
    this.lengths[slot] = length;
    this.totalLength += length;
    this.size++;
  }

  /** Takes the words that were added. */
  remove(slot: number, words: string[]): void {
    for (const term of new Set(words.flatMap(this.termsOf))) {
      const list = this.postings.get(term) ?? [];
      const position = list.findIndex((posting) => slotOf(posting) === slot);
      list.splice(position, 1);
      if (list.length === 0) this.postings.delete(term);
    }
    this.remembered.clear();
    this.totalLength -= this.lengths[slot] ?? 0;
    this.size--;
  }

  /** The score of every slot, for words and their weights. */
  scores(query: Map<string, number>): Float32Array {
    this.remembered.clear();
    const scores = new Float32Array(this.lengths.length);
    const base = SATURATION * (1 - LENGTH_PENALTY);
    const perTerm = (SATURATION * LENGTH_PENALTY * this.size) / this.totalLength;
    for (const [word, weight] of query) {
      for (const term of this.termsOf(word)) {
        const list = this.postings.get(term) ?? [];
        const worth = weight * Math.log(1 + (this.size - list.length + 0.5) / (list.length + 0.5));
        for (const posting of list) {
          const slot = slotOf(posting);
          const count = countOf(posting);
          scores[slot] = (scores[slot] ?? 0) + (worth * count) / (count + base + perTerm * (this.lengths[slot] ?? 0));
        }
      }
    }
    return scores;
  }

  /** How many texts hold a term. */
  frequency(term: string): number {
    return this.postings.get(term)?.length ?? 0;
  }

  private listsOf(word: string): number[][] {
    const known = this.remembered.get(word);
    if (known) return known;
    const lists = this.termsOf(word).map((term) => {
      const list = this.postings.get(term) ?? [];
      this.postings.set(term, list);
      return list;
    });
    this.remembered.set(word, lists);
    return lists;
  }
}
