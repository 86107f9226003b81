/** A piece of text as PDF.js finds it: in reading order within itself, but as little as one letter. */
export interface Piece {
  str: string;
  /** The last two numbers are its place on the page. */
  transform: number[];
  width: number;
  height: number;
  hasEOL: boolean;
}

export const RIGHT_TO_LEFT = /(?=\p{L})[\p{Script=Arabic}\p{Script=Hebrew}]/u;
const LEFT_TO_RIGHT = /[\p{Script=Latin}\p{Nd}]/u;
const PRINTED_FORMS = /[\u00a0\u2000-\u200a\u202f\ufb00-\ufdff\ufe70-\ufefc]/g;

// As shares of the height of the letters.
const WORD_GAP = 0.15;
const PARAGRAPH_GAP = 1.9;

const left = (piece: Piece) => piece.transform[4] ?? 0;
const baseline = (piece: Piece) => piece.transform[5] ?? 0;
const isInk = (piece: Piece) => piece.str.trim() !== '';

export function pageText(pieces: Piece[]): string {
  let text = '';
  let above: Piece | undefined;
  for (const line of linesOf(pieces)) {
    const first = line.find(isInk);
    if (!first) continue;
    if (above) text += Math.abs(baseline(above) - baseline(first)) > PARAGRAPH_GAP * first.height ? '\n\n' : '\n';
    const drawn = line.map((piece) => piece.str).join('');
    text += RIGHT_TO_LEFT.test(drawn) ? inReadingOrder(line.filter(isInk)) : drawn;
    above = first;
  }
  return text.replace(PRINTED_FORMS, (form) => form.normalize('NFKC'));
}

function linesOf(pieces: Piece[]): Piece[][] {
  const lines: Piece[][] = [[]];
  for (const piece of pieces) {
    lines.at(-1)?.push(piece);
    if (piece.hasEOL) lines.push([]);
  }
  return lines;
}

/** A PDF says only where letters are drawn. Both the order and the spaces of an Arabic line are worked out from that. */
function inReadingOrder(line: Piece[]): string {
  const pieces = line.toSorted((a, b) => left(a) + a.width / 2 - (left(b) + b.width / 2));
  const seen = pieces.flatMap((piece, position) => {
    const before = pieces[position - 1];
    const isApart = before && left(piece) - left(before) - before.width > WORD_GAP * piece.height;
    // The full stop of an Arabic sentence is drawn left of its last number, which must not read as ".500".
    const parts = RIGHT_TO_LEFT.test(piece.str) ? [piece.str] : piece.str.split(/(?<=^[.:!])/);
    return isApart ? [' ', ...parts] : parts;
  });

  const letters = [...seen.join('')];
  const count = (script: RegExp) => letters.filter((letter) => script.test(letter)).length;
  return count(RIGHT_TO_LEFT) >= count(/\p{Script=Latin}/u)
    ? openBracketsFirst(reverseRuns(seen.toReversed(), LEFT_TO_RIGHT, RIGHT_TO_LEFT))
    : reverseRuns(seen, RIGHT_TO_LEFT, /\p{Script=Latin}/u);
}

/** Turns round each run of pieces in the line's other direction, with the spaces and marks inside it. */
function reverseRuns(pieces: string[], inner: RegExp, outer: RegExp): string {
  const directions = pieces.map((piece) => (outer.test(piece) ? 'o' : inner.test(piece) ? 'i' : '.')).join('');
  const ordered = [...pieces];
  for (const { 0: run, index } of directions.matchAll(/i(\.*i)+/g)) {
    ordered.splice(index, run.length, ...pieces.slice(index, index + run.length).reverse());
  }
  return ordered.join('');
}

/** Some programs store the bracket that is drawn, which from right to left is the mirror image of the one meant. */
function openBracketsFirst(line: string): string {
  const isMirrored = /^[^()]*\)[^()]*\(/.test(line);
  return isMirrored ? line.replace(/[()]/g, (bracket) => (bracket === '(' ? ')' : '(')) : line;
}
