import { fold } from '../../platform/text.ts';

export type Token = {
  kind: 'digits' | 'word' | 'sign' | 'link' | 'break';
  start: number;
  end: number;
  raw: string;
  /** The folded spelling. */
  text: string;
  /** No space stands between this token and the one before. */
  glued: boolean;
};

const INVISIBLE = String.raw`[\p{Cf}\p{M}]`;
const HIDDEN = String.raw`(?:${INVISIBLE}|\*\*){0,8}`;
const DIGIT = String.raw`(?:${HIDDEN}\p{Nd})`;
const THOUSANDS = `[,،٬'’](?=${DIGIT}{3}(?!${DIGIT}))`;
const DECIMALS = `[.٫]|,(?=${DIGIT}{1,2}(?!${DIGIT}))`;

/** Whatever matches none of these is passed over: spaces, invisible characters, quotes and Markdown emphasis. */
const TOKEN = new RegExp(
  [
    String.raw`((?:https?://|www\.)[^\s"<>()|]+)`,
    String.raw`((?:(?<![\p{L}\p{N}.])\.)?\p{Nd}(?:${DIGIT}|${HIDDEN}(?:${THOUSANDS}|${DECIMALS})${DIGIT}){0,40})`,
    String.raw`(\p{L}(?:[\p{L}²]|${INVISIBLE}){0,60})`,
    String.raw`(\n)`,
    String.raw`\t|[^\s\p{Cf}\p{M}*_~"“”\x60\\\0]`,
  ].join('|'),
  'gu',
);

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  for (const match of text.matchAll(TOKEN)) {
    const [raw, start] = [match[0], match.index];
    const glued = start === end || (text[end] !== ' ' && !/\s/.test(text.slice(end, start)));
    end = start + raw.length;
    tokens.push({ kind: kindOf(match), start, end, raw, text: '', glued });
  }
  // Folding everything in one call is several times faster than folding each token.
  const folded = fold(tokens.map((token) => (token.kind === 'link' ? '' : token.raw)).join('\0')).split('\0');
  tokens.forEach((token, index) => {
    token.text = folded[index] ?? '';
  });
  return tokens;
}

function kindOf([, link, digits, word, lineBreak]: RegExpMatchArray): Token['kind'] {
  if (word) return 'word';
  if (digits) return 'digits';
  if (link) return 'link';
  return lineBreak ? 'break' : 'sign';
}

export function isArabic(word: string): boolean {
  return word >= '\u0621' && word < '\u0700';
}
