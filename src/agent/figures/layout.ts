import type { Term } from './lexicon.ts';
import { type Found, figuresInSentence, NO_TOPIC, type Topic, topicOf } from './sentence.ts';

const LONGEST_TITLE = 6;

/** Goes through lines, table cells and sentences, and reads each under its heading. */
export function figuresIn(terms: Term[]): Found[] {
  const found: Found[][] = [];
  let heading = NO_TOPIC;
  let headingHasRows = false;
  let columns: Topic[] | undefined;

  for (const line of split(terms, (term) => term.kind === 'break')) {
    const cells = split(line, (term) => term.text === '|' || term.text === '\t');
    if (cells.length > 1) {
      columns ??= cells.map((cell) => columnTopic(cell, heading));
      found.push(figuresInRow(cells, columns));
    } else {
      columns = undefined;
      for (const sentence of split(line, endsSentence)) found.push(figuresInSentence(sentence, heading, false));
    }

    if (line.length === 0) {
      heading = headingHasRows ? NO_TOPIC : heading;
    } else if (cells.length === 1 && isHeading(line, heading)) {
      [heading, headingHasRows] = [titleTopic(line, NO_TOPIC), false];
    } else {
      headingHasRows = true;
    }
  }
  return found.flat();
}

/** A column is about money if its name says so, or if it says nothing else ("Marina") under a money heading. */
function columnTopic(name: Term[], heading: Topic): Topic {
  const isOther = name.some(({ is }) => is?.subject || is?.measure || is?.label) && !name.some(isDigits);
  return titleTopic(name, isOther ? NO_TOPIC : heading);
}

/** A title with a number in it ("AED 900 a month includes:") keeps its unit and period to itself. */
function titleTopic(title: Term[], outer: Topic): Topic {
  return topicOf(title.some(isDigits) ? title.filter(({ is }) => !is?.unit && !is?.per) : title, outer);
}

/** A cell takes its topic from its column, or from the name of its row. */
function figuresInRow(cells: Term[][], columns: Topic[]): Found[] {
  const name = cells.find((cell) => cell.length > 0) ?? [];
  const row = columnTopic(name, NO_TOPIC);
  return cells.flatMap((cell, index) => {
    const column = columns[index] ?? NO_TOPIC;
    const topic = { money: column.money || row.money, unit: column.unit ?? row.unit, per: column.per ?? row.per };
    return cell === name ? figuresInSentence(cell, column, false) : figuresInSentence(cell, topic, true);
  });
}

/** "## Fees", "Our prices are:", or a short title. A title inside a price list ("Studios") does not end that list. */
function isHeading(line: Term[], current: Topic): boolean {
  if (line[0]?.text === '#') return true;
  if (current.money && !topicOf(line).money) return false;
  const last = line.at(-1);
  if (last?.is?.states) return true;
  return line.length <= LONGEST_TITLE && line.every((term) => term.kind === 'word' || '()'.includes(term.text));
}

function endsSentence(term: Term, next: Term | undefined): boolean {
  return term.kind === 'sign' && '.!?؟'.includes(term.text) && !next?.glued;
}

function isDigits(term: Term): boolean {
  return term.kind === 'digits';
}

function split(terms: Term[], isDivider: (term: Term, next: Term | undefined) => boolean): Term[][] {
  let part: Term[] = [];
  const parts = [part];
  terms.forEach((term, index) => {
    if (isDivider(term, terms[index + 1])) {
      part = [];
      parts.push(part);
    } else {
      part.push(term);
    }
  });
  return parts;
}
