import { createHmac, timingSafeEqual } from 'node:crypto';

/** Checks `X-Hub-Signature-256` against the bytes as received: parsing and writing them again would change them. */
export function isSigned(body: Buffer, header: string | undefined, appSecret: string): boolean {
  const digest = header?.match(/^sha256=([0-9a-f]{64})$/i)?.[1];
  if (!digest || !appSecret) return false;
  return timingSafeEqual(Buffer.from(digest, 'hex'), createHmac('sha256', appSecret).update(body).digest());
}
