import { isArabic, type Token, tokenize } from './tokens.ts';
import { ARABIC } from './words/arabic.ts';
import { currencies } from './words/currencies.ts';
import { ENGLISH } from './words/english.ts';
import { list, type Meaning } from './words/meaning.ts';

/** A token, or the several tokens of a listed phrase, with what it means. */
export type Term = Token & {
  /** Absent for a word that is in no list. */
  is: Meaning | undefined;
  /** The Arabic clitics that were taken off its front. */
  clitics: string;
};

/** A tree of phrases, one level for each token. */
type Phrases = { meaning?: Meaning; next?: Map<string, Phrases> };
type Lexicon = { phrases: Phrases; families: Map<string, string> };

const CLITICS = new Set(['', 'و', 'ف'].flatMap((and) => ['', 'ب', 'ل', 'ك', 'ال', 'بال', 'لل'].map((to) => and + to)));
/** The accusative, the feminine, and "its", "their" and "your". */
const ENDING = /(?:ا|ه|ها|هم|ك|كم|نا)$/;
const OWNED = /(?:ه|ها|هم|ك|كم|نا)$/;

let built: Lexicon | undefined;

/** Built on first use, because asking `Intl` for every currency would slow each start. */
function lexicon(): Lexicon {
  built ??= build();
  return built;
}

function build(): Lexicon {
  const { entries, families } = currencies();
  const phrases: Phrases = {};
  for (const [listed, meaning] of [...entries, ...ENGLISH, ...ARABIC]) {
    for (const phrase of list(listed)) {
      const node = tokenize(phrase).reduce(grow, phrases);
      node.meaning = { ...node.meaning, ...meaning };
    }
  }
  return { phrases, families };
}

function grow(node: Phrases, token: Token, depth: number): Phrases {
  const key = depth === 0 ? token.text : keyOf(token);
  node.next ??= new Map();
  const child = node.next.get(key) ?? {};
  node.next.set(key, child);
  return child;
}

/** Within a phrase spacing counts ("A$5" is not "a $5"), while an Arabic word's article and agreement do not. */
function keyOf({ text, glued }: Token): string {
  const word = isArabic(text) ? text.replace(/^ال(?=..)|(?<=..)[اه]$/g, '') : text;
  return glued ? word : ` ${word}`;
}

/** The family of a currency code: "dirham" for AED. */
export function familyOf(unit: string): string | undefined {
  return lexicon().families.get(unit);
}

export function readTerms(text: string): Term[] {
  const tokens = tokenize(text);
  const terms: Term[] = [];
  let taken = 0;
  tokens.forEach((token, index) => {
    if (index < taken) return;
    let [node, clitics] = lookUp(token);
    let [is, end] = [meaningOf(token, node), token.end];
    for (let at = index + 1; node?.next; at++) {
      const next = tokens[at];
      node = next && node.next.get(keyOf(next));
      if (next && node?.meaning) [is, end, taken] = [node.meaning, next.end, at + 1];
    }
    const { kind, start, raw, glued } = token;
    terms.push({ kind, start, end, raw, text: token.text, glued, is, clitics });
  });
  return terms;
}

function meaningOf({ kind, raw }: Token, node: Phrases | undefined): Meaning | undefined {
  const meaning = node?.meaning;
  if (!meaning) return kind === 'sign' && /\p{Sc}/u.test(raw) ? { unit: raw, short: true } : undefined;
  return meaning.exactly && meaning.exactly !== raw ? undefined : meaning;
}

function lookUp({ text }: Token): [node: Phrases | undefined, clitics: string] {
  const words = lexicon().phrases.next;
  const whole = words?.get(text);
  if (whole || !isArabic(text)) return [whole, ''];

  for (let cut = 0; cut <= 4 && cut < text.length; cut++) {
    const clitics = text.slice(0, cut);
    if (!CLITICS.has(clitics)) continue;
    const stem = text.slice(cut);
    const node = words?.get(stem) ?? withoutEnding(stem);
    // Two letters are too often the tail of another word: "وين" is not "and a yen".
    if (node && (stem.length > 2 || (clitics === 'و' && !node.meaning?.unit))) return [node, clitics];
  }
  return [undefined, ''];
}

function withoutEnding(word: string): Phrases | undefined {
  if (word.length < 4 || !ENDING.test(word)) return undefined;
  const words = lexicon().phrases.next;
  const accusative = word.endsWith('ا') ? words?.get(word.slice(0, -1)) : undefined;
  if (accusative) return accusative;
  // A feminine noun's last letter opens before a pronoun: "قيمة", "قيمتها".
  const stem = word.replace(OWNED, '');
  const owned = words?.get(stem) ?? words?.get(stem.replace(/ت$/, 'ه'));
  return owned?.meaning?.money || owned?.meaning?.subject || owned?.meaning?.leads ? owned : undefined;
}
