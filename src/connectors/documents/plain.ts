import { getEncoding } from 'encoding-sniffer/sniffer';
import { type DocumentFile, type DocumentText, UnreadableDocument } from './document.ts';

export function readPlain(file: DocumentFile): DocumentText {
  const text = decode(file);
  return { text, title: /^\s*# (.+)/.exec(text)?.[1], warnings: [] };
}

/** In the encoding that the file or its media type declares, else UTF-8. A guess would garble Arabic silently. */
export function decode({ bytes, mimeType = '' }: DocumentFile): string {
  const transportLayerEncodingLabel = /charset="?([\w-]+)/i.exec(mimeType)?.[1];
  const encoding = getEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: 'utf-8' });
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (text.includes('\0')) throw new Error('Text holds no null character.');
    return text;
  } catch (cause) {
    const advice = 'Save it again with the encoding UTF-8 (in Excel, as "CSV UTF-8").';
    throw new UnreadableDocument(`The file is not ${encoding} text. ${advice}`, { cause });
  }
}
