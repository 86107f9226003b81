import { extname } from 'node:path';
import { type DocumentFile, UnreadableDocument } from './document.ts';

export type Kind = 'text' | 'csv' | 'html' | 'pdf' | 'docx' | 'xlsx';

const OFFICE = 'application/vnd.openxmlformats-officedocument';
const KINDS: { kind: Kind; extensions: string[]; types: string[] }[] = [
  { kind: 'text', extensions: ['.txt', '.md', '.markdown'], types: ['text/plain', 'text/markdown'] },
  { kind: 'csv', extensions: ['.csv', '.tsv'], types: ['text/csv', 'text/tab-separated-values'] },
  { kind: 'html', extensions: ['.html', '.htm', '.xhtml'], types: ['text/html', 'application/xhtml+xml'] },
  { kind: 'pdf', extensions: ['.pdf'], types: ['application/pdf'] },
  { kind: 'docx', extensions: ['.docx'], types: [`${OFFICE}.wordprocessingml.document`] },
  { kind: 'xlsx', extensions: ['.xlsx', '.xlsm'], types: [`${OFFICE}.spreadsheetml.sheet`] },
];

const PDF_SIGNATURE = Buffer.from('%PDF-');
/** The container of .doc and .xls files, and of newer ones once they have a password. */
const COMPOUND_SIGNATURE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const ENCRYPTED_PART = Buffer.from('EncryptedPackage', 'utf16le');

/** The name counts before the media type, which browsers get wrong: Windows calls a CSV file an Excel one. */
export function kindOf({ bytes, name, mimeType = '' }: DocumentFile): Kind {
  const content = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const startsWith = (signature: Buffer) => signature.equals(content.subarray(0, signature.length));
  if (startsWith(PDF_SIGNATURE)) return 'pdf';
  if (startsWith(COMPOUND_SIGNATURE)) {
    throw new UnreadableDocument(
      content.includes(ENCRYPTED_PART)
        ? 'The file is protected by a password. Save a copy without one.'
        : 'The file is in an old Office format, such as .doc or .xls. Save it as .docx or .xlsx.',
    );
  }

  const extension = extname(name).toLowerCase();
  const type = mimeType.replace(/;.*/, '').trim().toLowerCase();
  const found =
    KINDS.find(({ extensions }) => extensions.includes(extension)) ?? KINDS.find(({ types }) => types.includes(type));
  if (found) return found.kind;
  throw new UnreadableDocument('This kind of file cannot be read. Use PDF, .docx, .xlsx, CSV, HTML, Markdown or text.');
}
