import { setTimeout as sleep } from 'node:timers/promises';
import { setPlaceholder } from '../../domain/deliveries/placeholders.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Platform } from '../../platform/platform.ts';
import { laneOf, type Situation } from './situation.ts';

export interface Typing {
  /** Shows that a reply is being written, unless it comes so soon that this would only flicker. */
  show(situation: Situation): void;
  /** Call before a reply is committed, so that no sign of writing overtakes it. */
  stop(): Promise<void>;
  /** No reply will come, so a placeholder must not be left standing. */
  withdraw(situation: Situation): Promise<void>;
}

const AFTER_MS = 300;
const RENEW_MS = 20 * SECOND;
/** An indicator that comes late goes away by itself, so the reply waits for it only briefly. */
const LONGEST_WAIT_MS = 300;

export function createTyping({ db, log }: Platform): Typing {
  let latest: Situation;
  let timer: NodeJS.Timeout | undefined;
  let inFlight: Promise<unknown> | undefined;

  const keep = (situation: Situation, placeholder: string | null) =>
    db.inWorkspace(situation.setup.workspace.id, (tx) => setPlaceholder(tx, laneOf(situation), placeholder));

  async function indicate(situation: Situation): Promise<unknown> {
    const {
      channel,
      recipient: { address, placeholder },
      waiting,
      text,
    } = situation;
    const last = waiting.at(-1);
    if (!address || !last) return;
    if (!channel.placeholder) {
      timer = setTimeout(begin, RENEW_MS);
      return Promise.race([channel.indicate(address, last.externalId), sleep(LONGEST_WAIT_MS)]);
    }
    const posted = !placeholder && (await channel.placeholder.post(address, text('working')));
    return posted && keep(situation, posted);
  }

  function begin(): void {
    if (!latest.channel.pausedAt) {
      inFlight = indicate(latest).catch((err) => log.warn({ err }, 'could not keep a placeholder'));
    }
  }

  async function stop(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    await inFlight;
  }

  return {
    show(situation) {
      latest = situation;
      timer ??= setTimeout(begin, AFTER_MS);
    },
    stop,
    async withdraw(situation) {
      await stop();
      const { channel, recipient } = situation;
      const placeholder = channel.placeholder && (await keep(situation, null));
      if (placeholder && recipient.address) await channel.placeholder?.remove(recipient.address, placeholder);
    },
  };
}
