import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { eld } from 'eld/extrasmall';

const SAMPLE = 500;
/** Fewer words than this, such as "ok", a name or "Dubai Marina", are written alike in many languages. */
const ENOUGH_WORDS = 3;
const ADDRESSES = /\S*(?:@|:\/\/|www\.)\S*/g;
const ARABIC_SCRIPT = new Set(['ar', 'fa', 'ur', 'ku']);

/** The language for fixed texts: one of `candidates`, which always hold English and Arabic. */
export function languageOf(text: string, previous: string | undefined, candidates: string[]): string {
  const sample = text.slice(0, SAMPLE).replace(ADDRESSES, ' ');
  const words = sample.match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  const arabicWords = words.filter((word) => /\p{Script=Arabic}/u.test(word)).length;
  // Arabic messages often hold English names, and English ones seldom more than a word of Arabic.
  const arabic = arabicWords > 0 && arabicWords * 4 >= words.length;
  const usual = arabic ? 'ar' : 'en';
  const possible = candidates.filter((code) => ARABIC_SCRIPT.has(code) === arabic);

  // Scripts that put no spaces between words say enough in a few characters.
  const short = words.length < ENOUGH_WORDS && !/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Thai}]{2}/u.test(sample);
  if (short && previous && (!arabic || possible.includes(previous))) return previous;
  if (possible.length < 2 || words.length === 0) return usual;

  const scores = detector().detect(sample).getScores();
  const score = (code: string) => scores[code] ?? 0;
  const best = possible.reduce((leader, code) => (score(code) > score(leader) ? code : leader), usual);
  // A language that the workspace has no texts for gets the usual one, not its nearest relative.
  return score(best) >= Math.max(...Object.values(scores)) * 0.9 ? best : usual;
}

/** Loaded on first use, because most workspaces never need its tables. */
function detector(): typeof eld {
  return createRequire(import.meta.url)(fileURLToPath(import.meta.resolve('eld/extrasmall'))).eld;
}
