// Indexes 10,000 made-up passages, half in English letters and half in Arabic, and times searches over them.
// Run: npx tsx bench/search.ts
import { PassageIndex } from '../src/platform/search/passage-index.ts';

const PASSAGES = 10_000;
const WORDS_PER_PASSAGE = 100;
const VOCABULARY = 30_000;
const SEARCHES = 500;
const TARGET_P95_MS = 10;

let seed = 1;
function random(): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

/** Zipf's law, as in real text: the first items come far more often than the last. */
const pick = (items: string[]) => items[Math.floor((items.length + 1) ** random()) - 1] as string;
const times = <T>(count: number, make: (position: number) => T) => Array.from({ length: count }, (_, i) => make(i));

function language(grammar: string, letters: string): (length: number) => string {
  const invented = times(VOCABULARY, () => times(4 + Math.floor(random() * 6), () => pick([...letters])).join(''));
  const vocabulary = [...grammar.split(' '), ...invented];
  return (length) => times(length, () => pick(vocabulary)).join(' ');
}

const english = language('the of and to in a is for that with', 'etaoinshrdlcumwfgypbvk');
const arabic = language('في من على أن إلى عن مع هذا', 'اليمونرتبعدسفهكقحجشطصخ');
const write = (position: number, length: number) => (position % 2 ? arabic : english)(length);

function measure(dimensions: number): number {
  const embed = () => (dimensions ? Float32Array.from({ length: dimensions }, () => random() - 0.5) : undefined);
  const passages = times(PASSAGES, (i) => ({
    id: String(i),
    title: write(i, 3),
    text: write(i, WORDS_PER_PASSAGE),
    vector: embed(),
  }));
  const searches = times(SEARCHES, (i) => ({ text: write(i, 2 + (i % 15)), context: write(i, 20), vector: embed() }));

  const index = new PassageIndex();
  const buildMs = timed(() => {
    for (const passage of passages) index.add(passage);
  });
  const durations = searches.map((search) => timed(() => index.search({ ...search, limit: 10 }))).sort((a, b) => a - b);
  const [p50, p95] = [0.5, 0.95].map((share) => durations[Math.floor(SEARCHES * share)]) as [number, number];
  const name = dimensions ? `hybrid, ${dimensions} dimensions` : 'lexical';
  console.log(`${name}: built in ${buildMs.toFixed(0)} ms; search p50 ${p50.toFixed(1)} ms, p95 ${p95.toFixed(1)} ms`);
  return p95;
}

function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

if (measure(0) >= TARGET_P95_MS) process.exitCode = 1;
measure(384);
measure(1536);
