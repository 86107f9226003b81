import type { Nodes } from 'mdast';
import { createElement, memo, type ReactNode } from 'react';
import classes from './formatted.module.css';
import { readMarks } from './marks.ts';

const TAGS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  code: 'pre',
  inlineCode: 'code',
  strong: 'strong',
  emphasis: 'em',
  delete: 's',
};

/** A message's text as a chat app draws it. It never becomes HTML, and it loads nothing. */
export const Formatted = memo(({ text }: { text: string }) => (
  <div className={classes.formatted}>{readMarks(text).map(draw)}</div>
));

function draw(node: Nodes, key: number): ReactNode {
  const inner = 'children' in node ? node.children.map(draw) : 'value' in node && node.value;
  if (node.type === 'link')
    return createElement('a', { key, href: node.url, target: '_blank', rel: 'noreferrer' }, inner);
  if (node.type === 'blockquote') return createElement('blockquote', { key, dir: 'auto' }, inner);
  const tag = TAGS[node.type];
  return tag ? createElement(tag, { key }, inner) : inner;
}
