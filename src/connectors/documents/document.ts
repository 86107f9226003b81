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

/** The refusal of a file that is past one of the limits. */
export function tooLarge(problem: string): UnreadableDocument {
  return new UnreadableDocument(`${problem}. Split it into parts.`);
}

export const MEGABYTE = 1024 * 1024;
