import { load } from 'cheerio';
import { unzipSync } from 'fflate';
import mammoth from 'mammoth';
import { refuseZipBomb } from './archive.ts';
import type { DocumentFile, DocumentText } from './document.ts';
import { bodyText } from './html.ts';

const TEXT_PARTS = /^word\/(document\d*|header\d*|footer\d*|diagrams\/data\d*)\.xml$/;
const NOT_TEXT = /<(pic:pic|v:imagedata|c:chart|o:OLEObject|w:altChunk)\b/;

export async function readDocx({ bytes }: DocumentFile): Promise<DocumentText> {
  refuseZipBomb(bytes);
  const unpacked = unzipSync(bytes, { filter: ({ name }) => TEXT_PARTS.test(name) });
  const parts = Object.entries(unpacked).map(([path, xml]) => ({
    isBody: path.startsWith('word/document'),
    xml: Buffer.from(xml).toString(),
  }));
  const { value: html } = await mammoth.convertToHtml(
    { buffer: Buffer.from(bytes) },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
    },
  );
  const $ = load(html);

  // Mammoth passes over headers, footers, diagrams and the newer kind of text box.
  const read = new Set(Array.from($('p, li, :header'), (paragraph) => squeeze($(paragraph).text())));
  const aside = parts.flatMap(({ isBody, xml }) =>
    paragraphsIn(xml, isBody ? 'w\\:txbxContent w\\:p' : 'w\\:p, a\\:p'),
  );
  const missed = new Set(aside.filter((paragraph) => !read.has(squeeze(paragraph))));

  const hasPictures = parts.some(({ isBody, xml }) => isBody && NOT_TEXT.test(xml));
  return {
    // Put first, so that they do not seem to belong under the last heading.
    text: [...missed, bodyText($)].join('\n\n'),
    title: $('h1').first().text(),
    warnings: hasPictures ? ['Pictures, charts and embedded files were not read.'] : [],
  };
}

function paragraphsIn(xml: string, selector: string): string[] {
  if (!/<(w:txbxContent|w:hdr|w:ftr|dgm:dataModel)\b/.test(xml)) return [];
  const $ = load(xml, { xml: true });
  const innermost = $(selector).filter((_, paragraph) => $(paragraph).find('w\\:p').length === 0);
  return Array.from(innermost, (paragraph) => {
    const runs = $(paragraph).find('w\\:t, a\\:t, w\\:tab, w\\:br');
    return Array.from(runs, (run) => $(run).text() || ' ').join('');
  });
}

function squeeze(text: string): string {
  return text.replace(/\s/g, '');
}
