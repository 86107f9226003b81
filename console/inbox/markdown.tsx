import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { createElement, Fragment, type ReactNode, useMemo } from 'react';
import classes from './thread.module.css';

/** A customer can talk a model into nesting quotes until the page overflows its stack. */
const MAX_DEPTH = 30;

const TAGS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  heading: 'p',
  blockquote: 'blockquote',
  listItem: 'li',
  strong: 'strong',
  emphasis: 'em',
};

/** An agent's reply. Nothing in it is live: HTML stays text, and a link shows its address. */
export function Markdown({ text }: { text: string }) {
  const shown = useMemo(() => draw(fromMarkdown(text), 0), [text]);
  return (
    <div className={classes.markdown} dir="auto">
      {shown}
    </div>
  );
}

/** The words alone, for a line of preview. */
export function plainText(markdown: string): string {
  const read = (node: Nodes): string => {
    if ('value' in node) return node.value;
    if (!('children' in node)) return ' ';
    return node.children.map(read).join(node.type === 'root' || node.type === 'list' ? ' ' : '');
  };
  return read(fromMarkdown(markdown));
}

function draw(node: Nodes, depth: number): ReactNode {
  if (depth > MAX_DEPTH) return '…';
  if (node.type === 'break') return '\n';
  if (node.type === 'code' || node.type === 'inlineCode') return <code>{node.value}</code>;
  if ('value' in node) return node.value;
  const children = 'children' in node ? node.children.map((child) => draw(child, depth + 1)) : [];
  if (node.type === 'list') return createElement(node.ordered ? 'ol' : 'ul', { start: node.start }, ...children);
  if ('url' in node && children[0] !== node.url) children.push(` (${node.url})`);
  return createElement(TAGS[node.type] ?? Fragment, null, ...children);
}
