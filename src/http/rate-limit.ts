import { type Clock, SECOND } from '../platform/clock.ts';
import { Refusal } from '../platform/errors.ts';

export class TooMany extends Refusal {
  readonly retryAfterSeconds: number;

  constructor(what: string, seconds: number) {
    const wait = seconds > 90 ? `${Math.ceil(seconds / 60)} minutes` : seconds > 1 ? `${seconds} seconds` : 'a second';
    super(`Too many ${what}. Try again in ${wait}.`, 'too-many');
    this.retryAfterSeconds = seconds;
  }
}

export interface RateLimit {
  /** Counts one more for this key, or refuses. */
  take(key: string): void;
  /** Takes back the count of one that turned out to be innocent. */
  giveBack(key: string): void;
}

/** At most so many for each key in a window that opens with its first. Each process counts for itself. */
export function rateLimit(clock: Clock, what: string, most: number, windowMs: number): RateLimit {
  // In the order in which they end.
  const windows = new Map<string, { count: number; endsAt: number }>();
  return {
    take(key) {
      const now = clock.now();
      for (const [old, { endsAt }] of windows) {
        if (endsAt > now) break;
        windows.delete(old);
      }
      const window = windows.get(key) ?? { count: 0, endsAt: now + windowMs };
      if (window.count >= most) throw new TooMany(what, Math.ceil((window.endsAt - now) / SECOND));
      window.count++;
      windows.set(key, window);
    },
    giveBack(key) {
      const window = windows.get(key);
      if (window?.count) window.count--;
    },
  };
}
