import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { createElement, memo, type ReactNode } from 'react';
import type { RunOptions } from '../../../src/contract/api/playground.ts';
import classes from './formatted.module.css';
import { readWhatsApp } from './whatsapp-format.ts';

const readMarkdown = (text: string) =>
  fromMarkdown(text, { extensions: [gfm({ singleTilde: false })], mdastExtensions: gfmFromMarkdown() }).children;

const TAGS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  listItem: 'li',
  tableRow: 'tr',
  tableCell: 'td',
  code: 'pre',
  inlineCode: 'code',
  strong: 'strong',
  emphasis: 'em',
  delete: 's',
};

/** A message's text as its channel draws it. It never becomes HTML, and it loads nothing. */
export const Formatted = memo(({ channel, text }: { channel: RunOptions['imitates']; text: string }) => (
  <div className={classes.formatted} data-channel={channel}>
    {(channel === 'whatsapp' ? readWhatsApp(text) : readMarkdown(text)).map(draw)}
  </div>
));

function draw(node: Nodes, key: number): ReactNode {
  const inner = 'children' in node ? node.children.map(draw) : 'value' in node && node.value;
  switch (node.type) {
    case 'break':
      return <br key={key} />;
    case 'thematicBreak':
      return <hr key={key} />;
    case 'heading':
      return createElement('p', { key }, <strong>{inner}</strong>);
    case 'blockquote':
      return createElement('blockquote', { key, dir: 'auto' }, inner);
    case 'list':
      return createElement(node.ordered ? 'ol' : 'ul', { key, dir: 'auto', start: node.start ?? undefined }, inner);
    case 'table':
      return createElement('table', { key, dir: 'auto' }, <tbody>{inner}</tbody>);
    case 'image':
      return link(node.url, node.alt || node.url, key);
    case 'link':
      return link(node.url, inner, key);
    default: {
      const tag = TAGS[node.type];
      return tag ? createElement(tag, { key }, inner) : inner;
    }
  }
}

function link(url: string, label: ReactNode, key: number): ReactNode {
  if (!/^(https?|mailto|tel):/i.test(url)) return label;
  return (
    <a key={key} href={url} target="_blank" rel="noreferrer">
      {label}
    </a>
  );
}
