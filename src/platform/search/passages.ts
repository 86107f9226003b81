import { head } from '../text.ts';

/** The most that a passage holds beside its headings: a long paragraph, or about 250 tokens of English. */
const MAX_BODY_LENGTH = 1000;
const MAX_HEADING_LENGTH = 200;

const HEADING = /^(#{1,6})[ \t]+\S/;
const UNDERLINE = /^(=+|-{2,})\s*$/;
const FENCE = /^\s*(```|~~~)/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;

/** Where a paragraph may be cut, best first: after a line, a sentence, a word. */
const BREAKS = [/(?<=\n)/, /(?<=[.!?؟۔…]["'”»)]?\s|。)/, /(?<=\s)/];

interface Section {
  headings: { level: number; line: string }[];
  lines: string[];
}

/** Cuts a document into passages that can be understood alone: each begins with the headings that it stands under. */
export function splitIntoPassages(text: string): string[] {
  const sections = sectionsOf(text);
  return sections.flatMap(({ headings, lines }, position) => {
    const above = headings.map(({ line }) => line).join('\n');
    const bodies = pack(
      lines
        .join('\n')
        .split(/(?<=\n\n)/)
        .flatMap(cutBlock),
      MAX_BODY_LENGTH,
    )
      .map((body) => body.trim())
      .filter(Boolean);
    if (bodies.length > 0) return bodies.map((body) => `${above}\n${body}`.trim());
    const isCarriedOn = headings.every((heading) => sections[position + 1]?.headings.includes(heading));
    return isCarriedOn ? [] : [above];
  });
}

/** Goes by lines, not through a Markdown parser: most documents are not Markdown, and all must be cut in linear time. */
function sectionsOf(text: string): Section[] {
  let section: Section = { headings: [], lines: [] };
  const sections = [section];
  const open = (level: number, line: string) => {
    section = { headings: [...section.headings.filter((outer) => outer.level < level), { level, line }], lines: [] };
    sections.push(section);
  };

  let inCode = false;
  for (const line of text.split(/\r\n?|\n/).map((line) => line.trimEnd())) {
    if (FENCE.test(line)) inCode = !inCode;
    const marks = HEADING.exec(line)?.[1];
    const followsLoneLine = canBeHeading(section.lines.at(-1)) && !section.lines.at(-2);
    if (inCode) section.lines.push(line);
    else if (marks && canBeHeading(line)) open(marks.length, line);
    else if (followsLoneLine && UNDERLINE.test(line)) open(line[0] === '=' ? 1 : 2, section.lines.pop() as string);
    else section.lines.push(line);
  }
  return sections;
}

function canBeHeading(line = ''): boolean {
  return line !== '' && line.length <= MAX_HEADING_LENGTH;
}

/** A long Markdown table is cut between rows, and every part gets the column names. */
function cutBlock(block: string): string[] {
  if (block.length <= MAX_BODY_LENGTH) return [block];
  const lines = block.split(/(?<=\n)/);
  const firstRow = lines.findIndex((line) => TABLE_RULE.test(line)) + 1;
  const header = lines.slice(Math.max(0, firstRow - 2), firstRow).join('');
  if (firstRow < 2 || header.length > MAX_BODY_LENGTH / 2) return cut(block, MAX_BODY_LENGTH);
  const parts = cut(lines.slice(firstRow).join(''), MAX_BODY_LENGTH - header.length);
  return [...cut(lines.slice(0, firstRow - 2).join(''), MAX_BODY_LENGTH), ...parts.map((rows) => header + rows)];
}

function cut(text: string, limit: number, [boundary, ...finer] = BREAKS): string[] {
  if (text.length <= limit) return [text];
  if (!boundary) return cutAnywhere(text, limit);
  const pieces = text.split(boundary).flatMap((piece) => cut(piece, limit, finer));
  return pack(pieces, limit);
}

function cutAnywhere(text: string, limit: number): string[] {
  const pieces: string[] = [];
  for (let rest = text; rest;) {
    const piece = head(rest, limit);
    pieces.push(piece);
    rest = rest.slice(piece.length);
  }
  return pieces;
}

/** Joins neighbours while they fit. */
function pack(pieces: string[], limit: number): string[] {
  const packed: string[] = [];
  for (const piece of pieces) {
    const last = packed.at(-1);
    if (last !== undefined && last.length + piece.length <= limit) packed[packed.length - 1] = last + piece;
    else packed.push(piece);
  }
  return packed;
}
