import type { MessageContent } from '../../contract/message.ts';
import type { Step } from '../../contract/trace.ts';
import type { Author } from './tables.ts';

/** A message as a turn reads it. Times are in milliseconds. */
export interface PastMessage {
  author: Author;
  text: string;
  at: number;
  receivedAt: number;
  content: MessageContent;
  steps: Step[];
  sources: string[];
  undelivered: boolean;
}

export interface WaitingMessage extends PastMessage {
  id: string;
  externalId: string;
}

/** What `past_message` gives. Every turn reads a few dozen, so it has no names, and null for what is usual. */
export type PastRow = [
  author: Author,
  text: string,
  at: number,
  receivedAt: number,
  content: MessageContent | null,
  steps: Step[] | null,
  sources: string[] | null,
  undelivered: true | null,
];

export type WaitingRow = [id: string, externalId: string, past: PastRow];

export function pastMessage(row: PastRow): PastMessage {
  const [author, text, at, receivedAt, content, steps, sources, undelivered] = row;
  return {
    author,
    text,
    at,
    receivedAt,
    content: content ?? {},
    steps: steps ?? [],
    sources: sources ?? [],
    undelivered: undelivered ?? false,
  };
}

export function waitingMessage([id, externalId, past]: WaitingRow): WaitingMessage {
  return { id, externalId, ...pastMessage(past) };
}
