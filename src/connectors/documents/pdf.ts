import { getDocumentProxy } from 'unpdf';
import { type DocumentFile, type DocumentText, MAX_PAGES, type OnProgress, UnreadableDocument } from './document.ts';
import { pageText, RIGHT_TO_LEFT } from './pdf-lines.ts';

/** What a font gives when it does not say which letter a shape stands for. */
const UNKNOWN_LETTER = /[\p{Co}\ufffd]|(?!\s)\p{Cc}/gu;
const MAX_UNKNOWN_SHARE = 0.02;

export async function readPdf({ bytes }: DocumentFile, onProgress: OnProgress): Promise<DocumentText> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { isEvalSupported: false, verbosity: 0 }).catch((error) => {
    if (error.name !== 'PasswordException') throw error;
    throw new UnreadableDocument('The PDF is protected by a password. Save a copy without one.');
  });
  if (pdf.numPages > MAX_PAGES) {
    throw new UnreadableDocument(`The PDF has more than ${MAX_PAGES} pages. Split it into parts.`);
  }

  const pages: string[] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const { items } = await page.getTextContent();
    pages.push(pageText(items.filter((item: object) => 'str' in item)));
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
  const text = pages.join('');
  const blank = pages.flatMap((page, position) => (page.trim() ? [] : position + 1));
  const warnings: string[] = [];
  if (blank.length > 0) warnings.push(`These pages hold no text and may be scans: ${blank.join(', ')}.`);
  if ((text.match(UNKNOWN_LETTER)?.length ?? 0) > MAX_UNKNOWN_SHARE * text.length) {
    warnings.push('Some letters could not be read from the fonts of this PDF. Check the text.');
  }
  if (RIGHT_TO_LEFT.test(text)) {
    warnings.push('A PDF can change the order of Arabic letters and numbers. Check the text, or import the Word file.');
  }
  return warnings;
}
