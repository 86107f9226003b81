import { SECOND } from '../../platform/clock.ts';
import type { Platform } from '../../platform/platform.ts';
import { type Repeating, repeating } from '../../platform/repeating.ts';
import type { Courier } from './deliver.ts';

const EVERY_MS = 2 * SECOND;
const SILENCE_MS = 5 * SECOND;

/**
 * The wait for a send's status counts only while some process can hear one. Those that take webhooks say so, and a
 * worker starts its waits again for as long as none does.
 */
export function trackHearing({ db, log }: Platform, courier: Courier, takesWebhooks: boolean): Repeating {
  let heardAt = 0;
  db.signals.subscribe(({ topic }) => {
    if (topic === 'hearing') heardAt = Date.now();
  });
  return repeating(
    EVERY_MS,
    (err) => log.error({ err }),
    async () => {
      if (takesWebhooks) db.signals.publish({ topic: 'hearing' });
      if (Date.now() > heardAt + SILENCE_MS) courier.restartDoubts();
    },
  );
}
