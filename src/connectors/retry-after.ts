import { DAY, SECOND } from '../platform/clock.ts';
import type { OutboundResponse } from '../platform/outbound.ts';

/** How long a response asks to be left alone, in milliseconds and for a day at most. It gives seconds or a date. */
export function retryAfter({ headers }: OutboundResponse): number | undefined {
  const asked = String(headers['retry-after']);
  const waitMs = /^[\d.]+$/.test(asked) ? Number(asked) * SECOND : Date.parse(asked) - Date.now();
  return waitMs >= 0 ? Math.min(waitMs, DAY) : undefined;
}
