import { PassageIndex } from '../../src/platform/search/passage-index.ts';
import { seededRandom } from '../../test/support/random.ts';
import type { Section } from '../support/bench.ts';
import { createProse } from '../support/prose.ts';
import { shown } from '../support/table.ts';
import { percentile, sample, timed, times } from '../support/timing.ts';

const SEARCHES = 100;

/** The search index alone, with and without vectors. */
export const passages: Section = async (_bench, report) => {
  const [{ write }, random] = [createProse(), seededRandom(2)];
  for (const count of [1000, 10_000]) {
    const texts = times(count, (i) => ({ id: String(i), title: write(i, 3), text: write(i, 100) }));
    for (const dimensions of [0, 384, 1536]) {
      const embed = () => (dimensions ? new Float32Array(dimensions).map(() => random.next() - 0.5) : undefined);
      const all = texts.map((text) => ({ ...text, vector: embed() }));
      const queries = times(SEARCHES, (i) => ({
        text: write(i, 2 + (i % 15)),
        context: write(i, 20),
        vector: embed(),
      }));

      const index = new PassageIndex();
      const built = await timed(() => all.map((passage) => index.add(passage)));
      const searches = await sample(SEARCHES, (run) => index.search({ ...queries[run]!, limit: 10 }));
      const [name, column] = [dimensions ? `${dimensions} dimensions` : 'Words only', `${shown(count)} passages`];
      report(`${name}: building, ms`, column, built);
      report(`${name}: a search, p95 ms`, column, percentile(searches, 95));
    }
  }
};
