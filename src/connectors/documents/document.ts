import { MAX_UPLOAD_BYTES } from '../../contract/knowledge.ts';

export interface DocumentFile {
  bytes: Uint8Array;
  name: string;
  /** A Content-Type, with its charset if it has one. */
  mimeType?: string;
}

export interface DocumentText {
  /** Plain text with Markdown headings. Each table row is one line that carries its column names. */
  text: string;
  title?: string;
  /** What was left out or may have been misread, in words for whoever brought the file. */
  warnings: string[];
}

/** Told the share that has been read, from 0 to 1. */
export type OnProgress = (share: number) => void;

/** Its message gives the cause in plain words, fit to show to whoever brought the file. */
export class UnreadableDocument extends Error {}

export const MEGABYTE = 1024 * 1024;
export const MAX_FILE_BYTES = MAX_UPLOAD_BYTES;
/** Word and Excel files are zip archives. */
export const MAX_UNPACKED_BYTES = 150 * MEGABYTE;
export const MAX_PAGES = 2000;
export const MAX_READING_MS = 120_000;
export const MAX_READING_BYTES = 768 * MEGABYTE;
export const MAX_READERS = 2;
