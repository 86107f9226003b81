import { expect, test } from 'vitest';
import { readMarks } from '../../console/agents/playground/marks.ts';

function outline(node: any): string {
  const inner = node.children?.map(outline).join('') ?? node.value;
  return node.type === 'text' || node.type === 'paragraph' ? inner : `${node.type}(${inner})`;
}
const read = (text: string) => readMarks(text).map(outline).join('\n');

test.each([
  ['*Marina*, _sea view_, ~sold~', 'strong(Marina), emphasis(sea view), delete(sold)'],
  ['*bold and _both_*', 'strong(bold and emphasis(both))'],
  ['السعر *مؤكد*، شكرًا', 'السعر strong(مؤكد)، شكرًا'],
  ['Use `*this*`', 'Use inlineCode(*this*)'],
  ['Ref:\n```\nA *1*\nB\n```\nThanks', 'Ref:\ncode(A *1*\nB)\nThanks'],
  ['> Quoted\n- One\n* Two', 'blockquote(Quoted)\n• One\n• Two'],
  ['See https://example.com/_a_/b.', 'See link(https://example.com/_a_/b).'],
])('%j is formatted', (text, drawn) => expect(read(text)).toBe(drawn));

test.each([
  '2*3*4',
  'javascript:alert(1)',
  'snake_case_name',
  '~5 to ~10 minutes',
  'a * b * c',
  '*one\ntwo*',
  'One\n\nTwo',
  '# <b>[a](b)</b>',
])('%j stays as it is', (text) => expect(read(text)).toBe(text));
