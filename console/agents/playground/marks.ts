import type { PhrasingContent, RootContent } from 'mdast';

const MONOSPACE = /```(.+?)```/s;
const MARKS = { '*': 'strong', _: 'emphasis', '~': 'delete' } as const;

/** An address is taken whole. A mark holds for one line, hugs its text, and does nothing inside a word. */
const INLINE =
  /(?<address>https?:\/\/[^\s<>]*[^\s<>.,:;!?)'"،؟])|`(?<code>[^`]+)`|(?<![\p{L}\p{N}])(?<mark>[*_~])(?!\s|\k<mark>)(?<marked>.*?\S)\k<mark>(?![\p{L}\p{N}])/gu;

/** Reads the formatting that WhatsApp and Slack share. It is not Markdown: here *this* is bold. */
export function readMarks(text: string): RootContent[] {
  return text.split(MONOSPACE).flatMap((stretch, index): RootContent[] => {
    const value = stretch.replace(/^\n|\n$/g, '');
    if (index % 2 === 1) return [{ type: 'code', value }];
    return value ? value.split('\n').map(readLine) : [];
  });
}

function readLine(line: string): RootContent {
  const quoted = line.startsWith('> ');
  const text = (quoted ? line.slice(2) : line).replace(/^( *)[-*] /, '$1• ');
  const paragraph = { type: 'paragraph' as const, children: readInline(text) };
  return quoted ? { type: 'blockquote', children: [paragraph] } : paragraph;
}

function readInline(text: string): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  let from = 0;
  for (const { 0: whole, index, groups: { address, code, mark, marked = '' } = {} } of text.matchAll(INLINE)) {
    nodes.push({ type: 'text', value: text.slice(from, index) });
    if (address) nodes.push({ type: 'link', url: address, children: [{ type: 'text', value: address }] });
    else if (code) nodes.push({ type: 'inlineCode', value: code });
    else nodes.push({ type: MARKS[mark as keyof typeof MARKS], children: readInline(marked) });
    from = index + whole.length;
  }
  return [...nodes, { type: 'text', value: text.slice(from) }];
}
