import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../platform/clock.ts';
import type { Situation } from './situation.ts';

export interface Typing {
  /** Shows that a reply is being written, unless it comes so soon that this would only flicker. */
  show(situation: Situation): void;
  stop(): Promise<void>;
}

const AFTER_MS = 300;
const RENEW_MS = 20 * SECOND;
/** An indicator that overtakes its reply stays up, so the reply waits for it, but only briefly. */
const LONGEST_WAIT_MS = 300;

export function createTyping(): Typing {
  let latest: Situation;
  let timer: NodeJS.Timeout | undefined;
  let inFlight: Promise<void> | undefined;

  function indicate(): void {
    const { channel, recipient, waiting } = latest;
    const { externalId } = waiting.at(-1) ?? waiting[0];
    if (!channel.pausedAt)
      inFlight = channel.indicate(recipient.address, externalId).finally(() => (inFlight = undefined));
    timer = setTimeout(indicate, RENEW_MS);
  }

  return {
    show(situation) {
      latest = situation;
      timer ??= setTimeout(indicate, AFTER_MS);
    },
    async stop() {
      clearTimeout(timer);
      if (inFlight) await Promise.race([inFlight, sleep(LONGEST_WAIT_MS)]);
    },
  };
}
