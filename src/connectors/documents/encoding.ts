import { isUtf8 } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';
import { type DocumentFile, UnreadableDocument } from './document.ts';

/** In the encoding that the file or its media type declares, else UTF-8. A guess would garble Arabic silently. */
export function decode({ bytes, mimeType = '' }: DocumentFile): string {
  const transportLayerEncodingLabel = /charset="?([\w-]+)/i.exec(mimeType)?.[1];
  return decodeBuffer(Buffer.from(bytes), { transportLayerEncodingLabel, defaultEncoding: 'utf-8' });
}

/** Text that was saved in an encoding which it does not declare comes out with holes. Those in UTF-8 are the author's. */
export function legible(text: string, { bytes }: DocumentFile): string {
  if (!text.includes('\0') && (!text.includes('\ufffd') || isUtf8(bytes))) return text;
  throw new UnreadableDocument(
    'Some characters cannot be read. Save the file with the encoding UTF-8 (in Excel, as "CSV UTF-8").',
  );
}
