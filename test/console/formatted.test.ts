import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { Formatted } from '../../console/agents/playground/formatted.tsx';

const drawn = (text: string) => renderToStaticMarkup(createElement(Formatted, { channel: 'slack' as any, text }));

test('Markdown is drawn with its lists, tables and links', () => {
  const page = drawn('**Plans**\n\n2. Team\n\n| Seats |\n|---|\n| 5 |\n\n[Docs](https://example.com)');
  for (const piece of ['<strong>Plans', 'start="2"', '<td>5</td>', 'href="https://example.com"']) {
    expect(page).toContain(piece);
  }
});

test('nothing in a message runs or loads', () => {
  const page = drawn('<script>alert(1)</script>\n\n[Pay](javascript:alert(1)) ![Plan](https://example.com/plan.png)');
  expect(page).toContain('&lt;script&gt;');
  expect(page).not.toMatch(/<script|<img|javascript:/);
});
