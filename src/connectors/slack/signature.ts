import { createHmac, timingSafeEqual } from 'node:crypto';
import { MINUTE, SECOND } from '../../platform/clock.ts';

const MAX_AGE = 5 * MINUTE;

/** Checks the bytes as received, and that they were signed lately. Header names are in lower case. */
export function isSigned(
  body: Buffer,
  headers: Record<string, string | undefined>,
  signingSecret: string,
  now: number,
): boolean {
  const timestamp = headers['x-slack-request-timestamp'];
  const digest = headers['x-slack-signature']?.match(/^v0=([0-9a-f]{64})$/i)?.[1];
  const isFresh = Math.abs(now - Number(timestamp) * SECOND) <= MAX_AGE;
  if (!digest || !signingSecret || !isFresh) return false;
  const expected = createHmac('sha256', signingSecret).update(`v0:${timestamp}:`).update(body).digest();
  return timingSafeEqual(Buffer.from(digest, 'hex'), expected);
}
