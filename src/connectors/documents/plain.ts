import { decodeBuffer } from 'encoding-sniffer';
import { type DocumentFile, type DocumentText, UnreadableDocument } from './document.ts';

export function readPlain(file: DocumentFile): DocumentText {
  const text = legible(decode(file));
  return { text, title: /^\s*# (.+)/.exec(text)?.[1], warnings: [] };
}

/** In the encoding that the file or its media type declares, else UTF-8. A guess would garble Arabic silently. */
export function decode({ bytes, mimeType = '' }: DocumentFile): string {
  const transportLayerEncodingLabel = /charset="?([\w-]+)/i.exec(mimeType)?.[1];
  return decodeBuffer(Buffer.from(bytes), { transportLayerEncodingLabel, defaultEncoding: 'utf-8' });
}

/** Text that was saved in an encoding which it does not declare comes out with holes. */
export function legible(text: string): string {
  if (!text.includes('\ufffd') && !text.includes('\0')) return text;
  throw new UnreadableDocument(
    'Some characters cannot be read. Save the file with the encoding UTF-8 (in Excel, as "CSV UTF-8"), and mend any that show as \ufffd.',
  );
}
