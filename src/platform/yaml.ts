import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit, YAMLSeq } from 'yaml';
import type { z } from 'zod';
import { Refusal } from './errors.ts';

type Issue = z.core.$ZodIssue;
type Fault = { offset: number; message: string };

export interface YamlSource {
  /** For messages. */
  name: string;
  text: string;
  /** What `${NAME}` stands for. Without it, `${NAME}` is plain text. */
  variables?: Record<string, string | undefined>;
}

/** Reads a file that a person wrote. Every mistake in it is refused at once, each with its line and its mend. */
export function readYaml<Value>(schema: z.ZodType<Value>, { name, text, variables }: YamlSource): Value {
  const lines = new LineCounter();
  const document = parseDocument(text.replace(/\r(?!\n)/g, '\n'), {
    lineCounter: lines,
    prettyErrors: false,
    merge: true,
  });
  const refuse = (faults: Fault[]) => {
    const sorted = faults.sort((a, b) => a.offset - b.offset);
    return new Refusal(
      sorted.map(({ offset, message }) => `${name}:${lines.linePos(offset).line}: ${message}`).join('\n'),
    );
  };

  const [syntax] = document.errors;
  if (syntax) {
    const mend = text.split('\n')[lines.linePos(syntax.pos[0]).line - 1]?.includes('\u00a0')
      ? 'This line holds a no-break space, as pasted text can. Type its spaces again.'
      : 'Check the indentation, and put quotes round text that holds ":", "#" or braces.';
    throw refuse([{ offset: syntax.pos[0], message: `${syntax.message}. ${mend}` }]);
  }
  const unset = variables ? substitute(document, variables) : [];
  if (unset.length > 0) throw refuse(unset);

  for (;;) {
    const result = schema.safeParse(toValue(document, name), { reportInput: true });
    if (result.success) return result.data;
    const reread = result.error.issues.filter((issue) => readAsMeant(document, issue));
    if (reread.length === 0) throw refuse(result.error.issues.flatMap((issue) => explain(document, issue)));
  }
}

function toValue(document: Document, name: string): unknown {
  try {
    return withoutNulls(document.toJS()) ?? {};
  } catch (error) {
    throw new Refusal(`${name}: ${(error as Error).message}`);
  }
}

/** A key with nothing after it gets its default. */
function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (value === null || typeof value !== 'object') return value ?? undefined;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withoutNulls(inner)]));
}

/** Done on the parsed values, so that a variable's content can never change the file's structure. */
function substitute(document: Document, variables: Record<string, string | undefined>): Fault[] {
  const faults: Fault[] = [];
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value !== 'string' || !node.value.includes('${')) return;
      const text = node.value.replace(/(\$?)\$\{(\w+)(?::-([^}]*))?\}/g, (whole, escaped, variable, fallback) => {
        if (escaped) return whole.slice(1);
        const value = variables[variable] || fallback;
        const message = `${variable} is not set. Set it in the environment, or write \${${variable}:-} if it may be empty.`;
        if (value === undefined) faults.push({ offset: node.range?.[0] ?? 0, message });
        return value ?? '';
      });
      node.value = text || null;
    },
  });
  return faults;
}

/**
 * YAML takes an unquoted ID or phone number for a number, a variable is always text, and one item is often written
 * with no list round it. The schema knows better.
 */
function readAsMeant(document: Document, issue: Issue): boolean {
  const node = document.getIn(issue.path, true);
  if (!isScalar(node) || node.value === null) return false;
  if (issue.code === 'invalid_type' && issue.expected === 'array' && !String(node.value).includes(',')) {
    // With a comma, it may be meant as one item or as several.
    document.setIn(issue.path, Object.assign(new YAMLSeq(), { items: [node] }));
    return true;
  }
  const written = typeof node.value === 'string' ? node.value : String(node.source);
  const meant = meaningOf(written, issue);
  if (meant === undefined || meant === node.value) return false;
  node.value = meant;
  return true;
}

function meaningOf(written: string, issue: Issue): unknown {
  const lowered = written.trim().toLowerCase();
  if (issue.code === 'invalid_value') return issue.values.find((value) => String(value).toLowerCase() === lowered);
  if (issue.code === 'invalid_union') return optionsOf(issue).find((option) => option === lowered);
  if (issue.code !== 'invalid_type') return undefined;
  if (issue.expected === 'string') return written;
  if (issue.expected === 'number' && /^\d+(\.\d+)?$/.test(lowered)) return Number(lowered);
  if (issue.expected === 'boolean' && /^(true|false|yes|no)$/.test(lowered)) return /true|yes/.test(lowered);
  return undefined;
}

const optionsOf = (issue: Issue) => ('options' in issue && Array.isArray(issue.options) ? issue.options : []);

function explain(document: Document, issue: Issue): Fault[] {
  const at = (path: PropertyKey[], mend: string) => ({
    offset: offsetOf(document, path),
    message: path.length > 0 ? `${path.map(String).join('.')}: ${mend}` : mend,
  });
  if (issue.code !== 'unrecognized_keys') return [at(issue.path, mendFor(issue))];
  return issue.keys.map((key) =>
    at([...issue.path, key], 'Foyer has no such key. Check its spelling and indentation, or remove it.'),
  );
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

function mendFor(issue: Issue): string {
  if (issue.code === 'invalid_type') {
    return `${issue.input === undefined ? 'This is missing. ' : ''}Write ${KINDS[issue.expected] ?? issue.expected}.`;
  }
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
