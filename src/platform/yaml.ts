import { type Document, isScalar, LineCounter, parseDocument, visit, YAMLSeq } from 'yaml';
import type { z } from 'zod';
import { Refusal } from './errors.ts';
import { asStored } from './text.ts';
import { explain, explainSyntax, type Fault, type Issue, optionsOf } from './yaml-faults.ts';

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

  const syntax = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (syntax) throw refuse([explainSyntax(syntax, text.split(/\r\n?|\n/)[lines.linePos(syntax.pos[0]).line - 1])]);
  const faults = [...keepAsWritten(document), ...(variables ? substitute(document, variables) : [])];
  if (faults.length > 0) throw refuse(faults);
  dropBlankItems(document);

  for (;;) {
    const result = schema.safeParse(toValue(document, name), { reportInput: true });
    if (result.success) return result.data;
    const reread = result.error.issues.filter((issue) => readAsMeant(document, issue));
    if (reread.length === 0) throw refuse(result.error.issues.flatMap((issue) => explain(document, issue)));
  }
}

function toValue(document: Document, name: string): unknown {
  try {
    return withoutNulls(asStored(document.toJS())) ?? {};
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

/** YAML would drop an ID's leading zeros, a phone's "+", and from a text "#12" with all after it. */
function keepAsWritten(document: Document): Fault[] {
  const faults: Fault[] = [];
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'number' && /^(\+|0\w)/.test(node.source ?? '')) node.value = node.source;
      const isText = node.type === 'PLAIN' && !['number', 'boolean'].includes(typeof node.value);
      if (!isText || !/^\d/.test(node.comment ?? '')) return;
      const message = 'From "#" on, this is a comment. Put quotes round the text, or a space after the "#".';
      faults.push({ offset: node.range?.[1] ?? 0, message });
    },
  });
  return faults;
}

/** A "-" with nothing after it, or with a variable that is empty. */
function dropBlankItems(document: Document): void {
  visit(document, {
    Scalar: (key, { value, source }) =>
      typeof key === 'number' && value === null && source !== 'null' ? visit.REMOVE : undefined,
  });
}

/** Done on the parsed values, so that a variable's content can never change the file's structure. */
function substitute(document: Document, variables: Record<string, string | undefined>): Fault[] {
  const faults: Fault[] = [];
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value !== 'string' || !node.value.includes('${')) return;
      const text = node.value.replace(/(\$?)\$\{(\w+)(?::-([^}]*))?\}/g, (whole, escaped, variable, fallback) => {
        if (escaped) return whole.slice(1);
        const value = variables[variable]?.trim() || fallback;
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
