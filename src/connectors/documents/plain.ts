import type { DocumentFile, DocumentText } from './document.ts';
import { decode, legible } from './encoding.ts';

export function readPlain(file: DocumentFile): DocumentText {
  const text = legible(decode(file), file);
  return { text, title: /^\s*# (.+)/.exec(text)?.[1], warnings: [] };
}
