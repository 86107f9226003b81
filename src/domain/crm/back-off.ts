import { DAY, HOUR, MINUTE, SECOND } from '../../platform/clock.ts';

const FIRST_WAITS = [5 * SECOND, 30 * SECOND, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, 30 * MINUTE];
/** Then hourly, for three days. */
const MOST_TRIES = FIRST_WAITS.length + (3 * DAY) / HOUR;

/** A failure that may pass by itself wakes nobody until it has happened this often. */
export const TRIES_BEFORE_ALERT = 4;

/** When to try again after this many failed tries. Null after the last. */
export function nextTry(tries: number, now: number, retryAfterMs = 0): Date | null {
  if (tries > MOST_TRIES) return null;
  return new Date(now + Math.max(FIRST_WAITS[tries - 1] ?? HOUR, retryAfterMs));
}
