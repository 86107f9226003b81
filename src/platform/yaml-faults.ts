import { type Document, type ErrorCode, isMap, isNode, type YAMLError } from 'yaml';
import type { z } from 'zod';

export type Issue = z.core.$ZodIssue;
export type Fault = { offset: number; message: string };

const SYNTAX_MENDS: Partial<Record<ErrorCode, string>> = {
  DUPLICATE_KEY: 'This key is written twice. Keep one.',
  MULTILINE_IMPLICIT_KEY: 'Write each line as "key: value", with its indentation. Start a title or a note with "#".',
  MULTIPLE_DOCS: 'A line of "---" starts a second document, and a file holds only one. Remove it.',
  TAB_AS_INDENT: 'The indentation holds a tab. Use spaces.',
  TAG_RESOLVE_FAILED: 'Put quotes round text that starts with "!".',
};

export function explainSyntax({ code, message, pos: [offset] }: YAMLError, line = ''): Fault {
  const mend = line.includes('\u00a0')
    ? 'This line holds a no-break space, as pasted text can. Type its spaces again.'
    : SYNTAX_MENDS[code];
  const otherwise = `${message}. Check the indentation, and put quotes round text that holds ":", "#" or braces.`;
  return { offset, message: mend ?? otherwise };
}

export function explain(document: Document, issue: Issue): Fault[] {
  const at = (path: PropertyKey[], mend: string) => ({
    offset: offsetOf(document, path),
    message: path.length > 0 ? `${path.map(String).join('.')}: ${mend}` : mend,
  });
  if (issue.code !== 'unrecognized_keys') return [at(issue.path, mendFor(issue))];
  return issue.keys.map((key) => {
    // In { text: one, two } the comma ends the text, and "two" is a key with no value.
    const mend = document.getIn([...issue.path, key], true)
      ? 'Check its spelling, letter case and indentation, or remove it.'
      : 'Put quotes round text that holds a comma.';
    return at([...issue.path, key], `Foyer has no such key. ${mend}`);
  });
}

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, such as [one, two]',
  object: 'keys with values, indented under it',
  record: 'keys with values, indented under it',
};

export const optionsOf = (issue: Issue) => ('options' in issue && Array.isArray(issue.options) ? issue.options : []);

function mendFor(issue: Issue): string {
  if (issue.code === 'invalid_type') {
    return `${issue.input === undefined ? 'This is missing. ' : ''}Write ${KINDS[issue.expected] ?? issue.expected}.`;
  }
  if (issue.code === 'too_small' && issue.input === '') return 'This is empty. Fill it in, or remove it.';
  if (issue.code === 'invalid_key') return issue.issues[0]?.message ?? issue.message;
  const options = issue.code === 'invalid_value' ? issue.values : optionsOf(issue);
  return options.length > 0 ? `Write ${options.join(' or ')}.` : issue.message;
}

/** Where the path's key is written, or else the nearest thing that holds it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => String(key) === String(path.at(-1)))?.key
    : document.getIn(path, true);
  return (isNode(node) && node.range?.[0]) || offsetOf(document, path.slice(0, -1));
}
