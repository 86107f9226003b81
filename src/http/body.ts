import type { IncomingMessage } from 'node:http';
import { Refusal } from '../platform/errors.ts';

/** The bytes as they came, which is what a signature covers. */
export function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const refuse = () => reject(new Refusal(`The body is larger than ${maxBytes / 1024 / 1024} MB.`, 'too-large'));
    if (Number(request.headers['content-length']) > maxBytes) return refuse();
    const cutOff = () => reject(new Refusal('The request broke off before its body ended.'));
    if (request.destroyed) return cutOff();
    request.on('error', cutOff).on('end', () => resolve(Buffer.concat(chunks)));
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > maxBytes) refuse();
      else chunks.push(chunk);
    });
  });
}
