import type { IncomingMessage } from 'node:http';
import { readUpTo } from '../platform/bytes.ts';
import { Refusal } from '../platform/errors.ts';

/** The bytes as they came, which is what a signature covers. */
export async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const body = Number(request.headers['content-length']) > maxBytes ? undefined : await readUpTo(request, maxBytes);
  if (!body) throw new Refusal(`The body is larger than ${maxBytes / 1024 / 1024} MB.`, 'too-large');
  return body;
}
