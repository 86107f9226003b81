import { stripVTControlCharacters } from 'node:util';
import { MAX_TEXT_LENGTH } from '../../contract/knowledge.ts';
import { type DocumentFile, type DocumentText, type OnProgress, tooLarge, UnreadableDocument } from './document.ts';
import { type Kind, kindOf } from './kind.ts';

type Read = (file: DocumentFile, onProgress: OnProgress) => DocumentText | Promise<DocumentText>;

/** Each library takes a while to load, and a reader needs only one. */
const READERS: Record<Kind, () => Promise<Read>> = {
  text: async () => (await import('./plain.ts')).readPlain,
  csv: async () => (await import('./csv.ts')).readCsv,
  html: async () => (await import('./html.ts')).readHtml,
  pdf: async () => (await import('./pdf.ts')).readPdf,
  docx: async () => (await import('./docx.ts')).readDocx,
  xlsx: async () => (await import('./xlsx.ts')).readXlsx,
};

/** Reads a file on this thread, with no limit of time or memory. Code outside this folder calls `readDocument`. */
export async function extractText(file: DocumentFile, onProgress: OnProgress): Promise<DocumentText> {
  if (file.bytes.length === 0) throw new UnreadableDocument('The file is empty.');
  const kind = kindOf(file);
  const read = await READERS[kind]();
  let found: DocumentText;
  try {
    found = await read(file, onProgress);
  } catch (cause) {
    if (cause instanceof UnreadableDocument) throw cause;
    throw new UnreadableDocument(`The file is damaged, or is not really ${kind.toUpperCase()}. Save it again.`, {
      cause,
    });
  }

  const text = tidy(found.text);
  if (!text) throw new UnreadableDocument(['There is no text to read.', ...found.warnings].join(' '));
  if (text.length > MAX_TEXT_LENGTH) {
    throw tooLarge(`The file holds more than ${MAX_TEXT_LENGTH.toLocaleString('en')} characters`);
  }
  onProgress(1);
  return { text, title: tidy(found.title ?? '') || undefined, warnings: found.warnings };
}

/** One kind of line end, and nothing that a database would refuse to store. */
function tidy(text: string): string {
  return stripVTControlCharacters(text)
    .toWellFormed()
    .normalize()
    .split(/\r\n|[\r\n\v\f\u2028\u2029]/)
    .map((line) => line.replace(/(?!\t)[\p{Cc}\ufeff]/gu, '').trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
