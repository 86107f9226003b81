import { Sketches } from './sketches.ts';
import { dot, unit } from './vectors.ts';

export interface Candidate {
  slot: number;
  /** From 0 to 1. */
  score: number;
  similarity?: number;
}

/** More than half, so that a question in another language is not led by a chance word. */
const MEANING_WEIGHT = 0.6;
/** A search works out as many cosines as this many products allow. Where there are more, sketches choose which. */
const MOST_PRODUCTS = 1_000_000;
/** So many vectors show where a model's lie. */
const SAMPLE = 200;
/** The greatest and the least cosine are looked for among so many at each end of the estimates. */
const EXTREMES = 50;
const SORTED_ONE_IN = 7;

/** The vectors of an index's passages, by slot. */
export class Meanings {
  private readonly vectors = new Map<number, Float32Array>();
  private sketches: Sketches | undefined;

  set(slot: number, vector: Float32Array | undefined): void {
    if (vector) this.vectors.set(slot, unit(vector));
    else this.vectors.delete(slot);
    this.sketches?.set(slot, this.vectors.get(slot));
    if (this.sketches || this.vectors.size < SAMPLE) return;
    this.sketches = new Sketches([...this.vectors.values()]);
    for (const [slot, vector] of this.vectors) this.sketches.set(slot, vector);
  }

  /**
   * Blends each cosine into its candidate's score, stretched to run from 0 to 1 so that the embedding model's scale
   * does not matter. Gives the candidates that are still in the running.
   */
  score(all: Candidate[], question: Float32Array): Candidate[] {
    const asked = unit(question);
    const candidates = this.shortlist(all, asked);
    let [low, high] = [1, -1];
    for (const candidate of candidates) {
      const vector = this.vectors.get(candidate.slot);
      if (vector?.length !== asked.length) continue;
      candidate.similarity = dot(vector, asked);
      low = Math.min(low, candidate.similarity);
      high = Math.max(high, candidate.similarity);
    }
    for (const candidate of candidates) {
      if (candidate.similarity !== undefined) candidate.score = blend(candidate.score, candidate.similarity, low, high);
    }
    return candidates;
  }

  /** Those that come first by estimated cosines, those at the two ends of the stretch, and those with no sketch. */
  private shortlist(candidates: Candidate[], asked: Float32Array): Candidate[] {
    const { sketches } = this;
    if (sketches?.dimensions !== asked.length) return candidates;
    const room = Math.floor(MOST_PRODUCTS / asked.length);
    const sketched = candidates.filter(({ slot }) => sketches.has(slot));
    if (sketched.length <= room) return candidates;

    const slots = sketched.map(({ slot }) => slot);
    const cosines = sketches.estimates(slots, asked);
    const low = cosines.reduce((least, cosine) => Math.min(least, cosine));
    const high = cosines.reduce((most, cosine) => Math.max(most, cosine));
    const scores = cosines.map((cosine, i) => blend((sketched[i] as Candidate).score, cosine, low, high));
    const [nearLow, nearHigh, cut] = [
      roughlyAt(cosines, EXTREMES),
      roughlyAt(cosines, -EXTREMES),
      roughlyAt(scores, -room),
    ];
    const isKept = (cosine: number, score: number) => score >= cut || cosine <= nearLow || cosine >= nearHigh;
    return [
      ...sketched.filter((_, i) => isKept(cosines[i] as number, scores[i] as number)),
      ...candidates.filter(({ slot }) => !sketches.has(slot)),
    ];
  }
}

function blend(byWords: number, cosine: number, low: number, high: number): number {
  const meaning = high > low ? (cosine - low) / (high - low) : Math.max(0, cosine);
  return byWords + MEANING_WEIGHT * (meaning - byWords);
}

/** About the value that would be at this place if they were sorted, which would take too long. */
function roughlyAt(values: Float32Array, place: number): number {
  const some = new Float32Array(values.length / SORTED_ONE_IN).map((_, i) => values[i * SORTED_ONE_IN] as number);
  return some.sort().at(place / SORTED_ONE_IN) as number;
}
