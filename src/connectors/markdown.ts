import type { Code, Delete, Emphasis, List, Nodes, PhrasingContent, Strong, Table } from 'mdast';
import { fromMarkdown, type Options } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

const SYNTAX: Options = {
  extensions: [
    // "~5 to ~10 minutes" strikes nothing out.
    gfm({ singleTilde: false }),
    // In a chat these are nearly always ordinary text, which they would hide or swallow.
    { disable: { null: ['codeIndented', 'htmlFlow', 'definition', 'gfmFootnoteDefinition'] } },
  ],
  // The transforms only look for more links, which the phone does anyway.
  mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
};

/** Without any of this, a text reads the same in Markdown and in a chat. */
const MAY_HOLD_MARKUP = /[*_~`#|[<&\\]|^[ \t]*(?:--|==)/m;
const MARKS = { strong: '*', emphasis: '_', delete: '~' };

interface Scope {
  source: string;
  /** Marks not to write here: they are open already, or the place takes none. */
  without: string;
}

/** Markdown in the formatting that WhatsApp and Slack share: *bold*, _italic_, ~struck~ and `code`. */
export function formatted(markdown: string): string {
  return convert(markdown, '');
}

/** Markdown as one line with no formatting, for labels. */
export function unformatted(markdown: string): string {
  return convert(markdown, '*_~`').replace(/\s+/g, ' ');
}

function convert(markdown: string, without: string): string {
  const source = markdown.toWellFormed().replace(/\r\n?/g, '\n').trim();
  if (!MAY_HOLD_MARKUP.test(source)) return source;
  try {
    return blocks(fromMarkdown(source, SYNTAX).children, { source, without }).trim() || source;
  } catch (error) {
    // Nested too deeply to walk: better as it was written than not at all.
    if (error instanceof RangeError) return source;
    throw error;
  }
}

function blocks(nodes: Nodes[], scope: Scope, separator = '\n\n'): string {
  return nodes
    .map((node) => write(node, scope))
    .filter(Boolean)
    .join(separator);
}

function write(node: Nodes, scope: Scope): string {
  switch (node.type) {
    case 'paragraph':
    case 'tableCell':
      return phrases(node.children, scope);
    case 'heading':
      return marked('*', scope, (inner) => phrases(node.children, inner));
    case 'blockquote':
      return blocks(node.children, scope).replace(/^(?!> )(?=.)/gm, '> ');
    case 'list':
      return writeList(node, scope);
    case 'table':
      return writeTable(node, scope);
    case 'code':
      return writeCode(node, scope);
    case 'thematicBreak':
      return '';
    case 'strong':
    case 'emphasis':
    case 'delete':
      return writeStress(node, scope);
    case 'inlineCode':
      return scope.without.includes('`') || endsInAddress(node.value) ? node.value : `\`${node.value}\``;
    case 'link':
      return writeLink(phrases(node.children, scope), node.url);
    case 'image':
      return writeLink(node.alt ?? '', node.url);
    case 'break':
      return '\n';
    case 'html':
      return /^<br\s*\/?>$/i.test(node.value) ? '\n' : node.value;
    case 'text':
      // An address that the parser passed over keeps its entities and backslashes.
      return node.value.includes('://') && !node.value.includes('\n') ? asWritten(node, scope) : node.value;
    default:
      return asWritten(node, scope);
  }
}

/** What looks like markup in the middle of an address, as in example.com/__init__, is part of it. */
function phrases(nodes: PhrasingContent[], scope: Scope): string {
  let inAddress = false;
  return nodes
    .map((node) => {
      if (inAddress && node.type in MARKS) return asWritten(node, scope);
      const written = write(node, scope);
      inAddress = node.type === 'text' && (endsInAddress(written) || (inAddress && !/\s/.test(written)));
      return written;
    })
    .join('');
}

function asWritten({ position }: Nodes, { source }: Scope): string {
  return source.slice(position?.start.offset, position?.end.offset);
}

function endsInAddress(text: string): boolean {
  const lastWord = text.slice(Math.max(text.lastIndexOf(' '), text.lastIndexOf('\n')) + 1);
  return /:\/\/|www\.|\w\.[a-z]{2,}\//i.test(lastWord);
}

/** Chat apps format only whole words. Inside one, as in 2*3*4, the signs are more likely meant as they stand. */
function writeStress(node: Strong | Emphasis | Delete, scope: Scope): string {
  const before = scope.source[(node.position?.start.offset ?? 0) - 1] ?? '';
  const after = scope.source[node.position?.end.offset ?? 0] ?? '';
  if (!/[\p{L}\p{N}]/u.test(before + after)) {
    return marked(MARKS[node.type], scope, (inner) => phrases(node.children, inner));
  }
  return node.type === 'emphasis' || /\p{N}/u.test(before) ? asWritten(node, scope) : phrases(node.children, scope);
}

/** A mark holds for one line, and would become part of an address that it touched. */
function marked(mark: string, scope: Scope, content: (inner: Scope) => string): string {
  if (scope.without.includes(mark)) return content(scope);
  return content({ ...scope, without: scope.without + mark })
    .split('\n')
    .map((line) => (line.trim() && !endsInAddress(line) ? mark + line.trim() + mark : line))
    .join('\n');
}

function writeLink(label: string, url: string): string {
  const target = url.replace(/^(mailto|tel):/, '');
  if (!target || target === label || url === `http://${label}`) return label;
  return label && !target.endsWith(`//${label}`) ? `${label} (${target})` : target;
}

function writeList(list: List, scope: Scope): string {
  const numbers = list.children.map((item) => asWritten(item, scope).match(/^\d+/)?.[0]);
  const allOnes = numbers.every((number) => number === '1');
  return list.children
    .map((item, index) => {
      const bullet = list.ordered ? `${allOnes ? index + 1 : numbers[index]}.` : '-';
      const box = typeof item.checked === 'boolean' ? `${item.checked ? '☑' : '☐'} ` : '';
      return `${bullet} ${box}${blocks(item.children, scope, '\n').replace(/\n(?=.)/g, '\n  ')}`;
    })
    .join('\n');
}

/** Columns do not fit a phone: two become a line for each row, and more a paragraph for each row. */
function writeTable(table: Table, scope: Scope): string {
  const [header = [], ...rows] = table.children.map((row) => row.children);
  if (header.length <= 2 || rows.length === 0) {
    const title = marked('*', scope, (inner) => blocks(header, inner, ' – '));
    return [title, ...rows.map((cells) => `- ${blocks(cells, scope, ' – ')}`)].join('\n').trim();
  }
  const names = header.map((cell) => write(cell, scope));
  const lineOf = (cell: Nodes, column: number) => [names[column], write(cell, scope) || '–'].filter(Boolean).join(': ');
  return rows.map((cells) => cells.map(lineOf).join('\n')).join('\n\n');
}

/** Models often wrap an ordinary answer in a fence, with or without naming it Markdown. */
function writeCode(code: Code, scope: Scope): string {
  const source = code.meta || !code.value ? [code.lang, code.meta, code.value].filter(Boolean).join(' ') : code.value;
  if (!source.trim() || scope.without.includes('`')) return source;
  const named = /^(markdown|md)$/i.test(code.lang ?? '');
  if (named || !code.lang) {
    const tree = fromMarkdown(source, SYNTAX);
    if (named || isProse(tree, source)) return blocks(tree.children, { ...scope, source });
  }
  return `\`\`\`\n${source}\n\`\`\``;
}

function isProse(node: Nodes, source: string): boolean {
  if (node.type === 'table') return true;
  if (node.type === 'strong') return source[node.position?.start.offset ?? 0] === '*';
  return 'children' in node && node.children.some((child) => isProse(child, source));
}
