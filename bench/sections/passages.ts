import { PassageIndex } from '../../src/platform/search/passage-index.ts';
import { dot, unit } from '../../src/platform/search/vectors.ts';
import { seededRandom } from '../../test/support/random.ts';
import type { Section } from '../support/bench.ts';
import { createProse } from '../support/prose.ts';
import { shown } from '../support/table.ts';
import { percentile, sample, timed, times } from '../support/timing.ts';

const SEARCHES = 200;
const COMPARED = 30;
const TOPICS = 200;
/** A document's passages come one after another. */
const PASSAGES_A_TOPIC = 50;

/** Made-up embeddings with the habits of real ones: all close together, by topic, and a few dimensions that stray far. */
function createEmbedder(dimensions: number): (topic: number) => Float32Array {
  const random = seededRandom(2);
  const noise = () => new Float32Array(dimensions).map((_, i) => (random.next() - 0.5) * (i % 100 ? 1 : 5));
  const [middle, topics] = [noise(), times(TOPICS, noise)];
  return (topic) => unit(noise().map((value, i) => value + 2 * middle[i]! + 0.6 * topics[topic]![i]!));
}

/** Of the ten nearest by comparing every vector, the share that a search finds. No words help it. */
function recall(index: PassageIndex, vectors: Float32Array[], questions: Float32Array[]): number {
  let found = 0;
  for (const vector of questions) {
    const cosines = vectors.map((each) => dot(each, vector));
    const tenth = cosines.toSorted((a, b) => b - a)[9]!;
    found += index.search({ text: '', vector, limit: 10 }).filter(({ id }) => cosines[Number(id)]! >= tenth).length;
  }
  return found / (10 * questions.length);
}

/** The search index alone, with and without vectors. */
export const passages: Section = async (_bench, report) => {
  const { write } = createProse();
  for (const count of [1000, 10_000]) {
    const column = `${shown(count)} passages`;
    const texts = times(count, (i) => ({ id: String(i), title: write(i, 3), text: write(i, 100) }));
    const index = new PassageIndex();
    report('Building the index, ms', column, await timed(() => texts.map((passage) => index.add(passage))));

    for (const dimensions of [0, 384, 1536]) {
      const embed = createEmbedder(dimensions);
      const vectors = times(dimensions && count, (i) => embed(Math.floor(i / PASSAGES_A_TOPIC)));
      const questions = times(dimensions && SEARCHES, (i) => embed((7 * i) % (count / PASSAGES_A_TOPIC)));
      index.forgetVectors();
      for (const [id, vector] of vectors.entries()) index.setVector(String(id), vector);
      const queries = times(SEARCHES, (i) => ({ text: write(i, 2 + (i % 15)), context: write(i, 20), limit: 10 }));
      const searches = await sample(SEARCHES, (run) => index.search({ ...queries[run]!, vector: questions[run] }));

      const name = dimensions ? `${shown(dimensions)} dimensions` : 'Words only';
      report(`${name}: a search, p95 ms`, column, percentile(searches, 95));
      if (!dimensions) continue;
      const share = recall(index, vectors, questions.slice(0, COMPARED));
      report(`${name}: of the ten nearest, found`, column, `${(100 * share).toFixed(1)}%`);
    }
  }
};
