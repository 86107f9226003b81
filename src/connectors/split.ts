import { head } from '../platform/text.ts';

const FENCE = '```';
/** The best places to cut, best first: after a paragraph, a line, a sentence. */
const PAUSES = [/\n\n/g, /\n/g, /[.!?؟] |[。！？]/g];

/** Formatted text in pieces of at most `limit`, with words, addresses and formatting kept whole where they can be. */
export function split(text: string, limit: number): string[] {
  if (text.length <= limit) return text ? [text] : [];
  const fences = countFences(text);
  if (fences === 0 || fences % 2 === 1) return pieces(text, limit);

  let open = false;
  return pieces(text, limit - 2 * (FENCE.length + 1)).map((piece) => {
    const reopened = open ? `${FENCE}\n${piece}` : piece;
    open = countFences(reopened) % 2 === 1;
    return open ? `${reopened}\n${FENCE}` : reopened;
  });
}

function countFences(text: string): number {
  return text.split(FENCE).length - 1;
}

function pieces(text: string, limit: number): string[] {
  const found: string[] = [];
  let rest = text;
  while (rest.length > limit) {
    const cut = bestCut(head(rest, limit));
    found.push(rest.slice(0, cut).trimEnd());
    rest = rest.slice(cut).replace(/^\s*\n|^ +/, '');
  }
  return [...found, rest].filter((piece) => piece.trim());
}

/** Each message is charged for, so a pause counts only in the last quarter of the room. */
function bestCut(room: string): number {
  const earliest = room.length * 0.75;
  const pause = PAUSES.map((pattern) => endOfLast(pattern, room)).find((end) => end > earliest);
  const cut = pause ?? endOfWord(room, earliest);
  const openMark = room.slice(0, cut).search(/(?<=\s)([*_~`])[^\s*_~`](?:(?!\1).)*$/);
  return openMark > earliest ? openMark : cut;
}

/** Some scripts use no spaces. They can be cut anywhere but inside an address. */
function endOfWord(room: string, earliest: number): number {
  const space = endOfLast(/[ \t\n]/g, room);
  if (space > earliest) return space;
  const address = room.slice(space).search(/https?:\/\/|www\./i);
  if (address >= 0 && space + address > 0) return space + address;
  // An address may also be just beginning, so a run of ASCII is kept together.
  const ascii = room.search(/(?<![!-~])[!-~]+$/);
  return ascii > 0 ? ascii : room.length;
}

function endOfLast(pattern: RegExp, text: string): number {
  const last = [...text.matchAll(pattern)].at(-1);
  return last ? last.index + last[0].length : 0;
}
