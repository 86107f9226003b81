import { getDocumentProxy } from 'unpdf';
import { type DocumentFile, type DocumentText, type OnProgress, tooLarge, UnreadableDocument } from './document.ts';
import { mendLigatures } from './pdf-ligatures.ts';
import { pageText, RIGHT_TO_LEFT } from './pdf-lines.ts';

const MAX_PAGES = 2000;

/** What a font gives when it does not say which letter a shape stands for. */
const UNKNOWN_LETTER = /[\p{Co}\ufffd]|(?!\s)\p{Cc}/gu;
const MAX_UNKNOWN_SHARE = 0.02;
/** What Arabic never has: one of these letters alone, two alefs together, "ة" inside a word, or a foreign letter there. */
const BROKEN_WORD =
  /(?<![\p{L}\p{M}])[اليىةئؤ](?![\p{L}\p{M}])|ا[اأإآ]|ة[ء-ي]|[ء-ي][\p{Script=Latin}\p{Co}\ufffd\0][ء-ي]/u;
/** A phone number, a range or a row of a table: the page looks the same whichever end it is read from. */
const NUMBERS_TOGETHER = /\p{Nd}[ -]\p{Nd}/u;

/** No picture is small enough to be unpacked. */
const OPTIONS = { verbosity: 0, maxImageSize: 0 };

export async function readPdf({ bytes }: DocumentFile, onProgress: OnProgress): Promise<DocumentText> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), OPTIONS).catch((error) => {
    if (error.name !== 'PasswordException') throw error;
    throw new UnreadableDocument('The PDF is protected by a password. Save a copy without one.');
  });
  if (pdf.numPages > MAX_PAGES) throw tooLarge(`The PDF has more than ${MAX_PAGES} pages`);

  const pages: string[] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const { items } = await page.getTextContent({ disableNormalization: true });
    const pieces = items.filter((item) => 'str' in item);
    pages.push(pageText(await mendLigatures(page, pieces)));
    page.cleanup();
    onProgress(number / pdf.numPages);
  }
  if (!pages.some((page) => page.trim())) {
    throw new UnreadableDocument(
      'The PDF is a scan or holds only pictures. Import the original, or run it through OCR.',
    );
  }
  return { text: pages.join('\n\n'), warnings: warningsFor(pages) };
}

function warningsFor(pages: string[]): string[] {
  const warnings: string[] = [];
  function warn(problem: string, has: (page: string) => boolean): void {
    const numbers = pages.flatMap((page, position) => (has(page) ? position + 1 : []));
    if (numbers.length > 0) warnings.push(`${problem}: ${numbers.join(', ')}.`);
  }
  warn('These pages hold no text and may be scans', (page) => !page.trim());
  warn('Some Arabic words came out broken. Import the Word file, or check these pages', (page) =>
    BROKEN_WORD.test(page),
  );
  warn('Numbers that stand together in Arabic text may be in the wrong order. Check these pages', (page) =>
    page.split('\n').some((line) => RIGHT_TO_LEFT.test(line) && NUMBERS_TOGETHER.test(line)),
  );
  const text = pages.join('');
  if ((text.match(UNKNOWN_LETTER)?.length ?? 0) > MAX_UNKNOWN_SHARE * text.length) {
    warnings.push('Some letters could not be read from the fonts of this PDF. Check the text.');
  }
  return warnings;
}
