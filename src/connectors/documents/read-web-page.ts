import { STATUS_CODES } from 'node:http';
import { MAX_UPLOAD_BYTES } from '../../contract/knowledge.ts';
import { type Outbound, OutboundError } from '../../platform/outbound.ts';
import { type DocumentText, MEGABYTE, UnreadableDocument } from './document.ts';
import { readDocument } from './read-document.ts';

const TIMEOUT_MS = 30_000;

/** The main content of a page, or the text of the file at its address. Throws an `UnreadableDocument` with the cause. */
export async function readWebPage(url: string, outbound: Outbound): Promise<DocumentText> {
  const address = URL.parse(url.trim());
  if (address?.protocol !== 'https:' && address?.protocol !== 'http:') {
    throw new UnreadableDocument('The address of a page starts with https:// or http://.');
  }
  const { status, headers, body } = await outbound
    .request(address.href, {
      headers: { accept: 'text/html, */*;q=0.8', 'accept-encoding': 'identity' },
      timeoutMs: TIMEOUT_MS,
      maxBytes: MAX_UPLOAD_BYTES,
      followRedirects: true,
    })
    .catch((cause) => {
      if (!(cause instanceof OutboundError)) throw cause;
      const tooLarge = `The page is larger than ${MAX_UPLOAD_BYTES / MEGABYTE} MB.`;
      throw new UnreadableDocument(cause.kind === 'too-large' ? tooLarge : cause.message, { cause });
    });
  if (status >= 300) {
    throw new UnreadableDocument(`${address.host} answered ${status} (${STATUS_CODES[status] ?? 'unknown'}).`);
  }

  // An address that ends in .pdf or .csv may well lead to a page about that file.
  const mimeType = String(headers['content-type'] ?? 'text/html');
  return readDocument({ bytes: body, name: /html/i.test(mimeType) ? 'page.html' : address.pathname, mimeType });
}
