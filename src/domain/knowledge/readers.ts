import type { DocumentHead } from './documents.ts';

/** Whose access a read of documents goes by. */
export interface Reader {
  role: 'customer' | 'member';
}

/** The one rule of who may see a document, in lists, details, searches and turns alike. */
export function mayRead(reader: Reader, document: Pick<DocumentHead, 'audience'>): boolean {
  return reader.role === 'member' || document.audience === 'customers';
}
