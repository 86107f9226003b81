import { type CheerioAPI, load } from 'cheerio';
import type { DocumentFile, DocumentText } from './document.ts';
import { decode, legible } from './encoding.ts';
import { tableText } from './table.ts';

type Selection = ReturnType<ReturnType<CheerioAPI['root']>['contents']>;

const NEVER_CONTENT = 'script, style, noscript, template, svg, iframe, select, nav, [role=navigation], [role=dialog]';
const PARAGRAPHS = new Set(
  'p blockquote pre ul ol dl section article header footer aside figure details hr'.split(' '),
);
const LINES = new Set('div li dt dd tr td th caption summary address figcaption main form button'.split(' '));
const MAX_COLUMN_SPAN = 100;

/** Keeps all but the site's furniture: an article extractor would drop the short lists and tables that hold prices. */
export function readHtml(file: DocumentFile): DocumentText {
  const $ = load(decode(file));
  const title = $('head > title').text().trim() || $('h1').first().text();
  $(NEVER_CONTENT).remove();
  const main = $('main, [role=main]').first();
  if (main.text().trim()) $('body').empty().append(main);
  else $('body > header, [role=banner]').not(':has(h1)').remove();

  const text = legible(bodyText($), file);
  const warnings = text.trim()
    ? []
    : ['The page may need JavaScript to show its text. Print it to PDF and import that.'];
  return { text, title: title.replace(/\s+/g, ' '), warnings };
}

/** The body as plain text with Markdown headings. */
export function bodyText($: CheerioAPI): string {
  const inside = (parent: Selection): string => Array.from(parent.contents(), (child) => textOf($(child))).join('');

  function textOf(node: Selection): string {
    if (node[0]?.type === 'text') return node.text().replace(/\s+/g, ' ');
    const tag = node.prop('tagName')?.toLowerCase() ?? '';
    if (tag === 'br') return '\n';
    if (tag === 'pre') return `\n\n${node.text()}\n\n`;
    if (tag === 'table' && holdsData(node)) return `\n\n${tableOf(node)}\n\n`;

    const text = inside(node);
    if (!text.trim()) return text;
    if (/^h[1-6]$/.test(tag)) return `\n\n${'#'.repeat(Number(tag[1]))} ${text.replace(/\s+/g, ' ').trim()}\n\n`;
    if (tag === 'li') return `\n- ${text.trim()}`;
    // A struck-out price must not read as the current one.
    if (tag === 's' || tag === 'del') return ` ~~${text.trim()}~~ `;
    if (tag === 'sup') return `^${text}`;
    if (tag === 'a') return withAddress(text, node.attr('href'));
    if (PARAGRAPHS.has(tag)) return `\n\n${text.trim()}\n\n`;
    return LINES.has(tag) ? `\n${text.trim()}\n` : text;
  }

  function tableOf(table: Selection): string {
    const rows = table.find('tr').toArray();
    const grid: string[][] = rows.map(() => []);
    for (const [position, row] of rows.entries()) {
      let column = 0;
      for (const cell of Array.from($(row).children('td, th'), (element) => $(element))) {
        while (grid[position]?.[column] !== undefined) column++;
        const text = inside(cell);
        const [height = 1, width = 1] = ['rowspan', 'colspan'].map((span) => Math.max(1, Number(cell.attr(span)) || 1));
        for (const spanned of grid.slice(position, position + height)) {
          for (let i = 0; i < Math.min(width, MAX_COLUMN_SPAN); i++) spanned[column + i] = i === 0 ? text : '';
        }
      }
    }
    return `${inside(table.children('caption'))}\n${tableText(grid)}`;
  }

  return inside($('body')).replace(/ {2,}/g, ' ').replace(/^ /gm, '');
}

/** Other tables only lay out a page. */
function holdsData(table: Selection): boolean {
  return table.find('table, td h1, td h2').length === 0;
}

function withAddress(text: string, href = ''): string {
  const address = /^(?:mailto:|tel:|(?=https?:))(.+)/.exec(href)?.[1];
  return address && !text.includes(address) ? `${text} (${address})` : text;
}
