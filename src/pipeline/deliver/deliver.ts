import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Claim, type Claimed, claimDelivery, type Lane } from '../../domain/deliveries/deliveries.ts';
import { DOUBT_MS } from '../../domain/deliveries/failures.ts';
import { batchedStep } from '../../platform/database/step.ts';
import { type Next, runKeyed } from '../../platform/keyed.ts';
import type { Platform } from '../../platform/platform.ts';
import type { LiveChannel, Setups } from '../setup.ts';
import { canSend } from './last-checks.ts';
import { createPacer } from './pace.ts';
import { createDispatcher, type Dispatcher, SEND_MS } from './send.ts';

/** The one road by which anything leaves. */
export interface Courier extends Pick<Dispatcher, 'advance'> {
  /** If the channel could send at once: a claim for a write to make along with the delivery that it adds. */
  offer(lane: Lane): Promise<Claim | undefined>;
  /** Sends what is due in the lane, starting with what an offer has `claimed`. */
  wake(lane: Lane, claimed?: Claimed): void;
  /** Statuses could not be heard until now, so the wait for one starts again. */
  restartDoubts(): void;
  stop(): Promise<void>;
}

export function startCourier(platform: Platform, setups: Setups, publicUrl: string): Courier {
  const { db, clock, log } = platform;
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const claim = batchedStep(db, claimDelivery, 'together');
  const pace = createPacer(db);
  const { deliver, advance } = createDispatcher(platform, setups, publicUrl, stopping.signal);
  const lanes = runKeyed<Lane>(
    (lane) => `${lane.channelId} ${lane.personId}`,
    (err, lane) => log.error({ err, ...lane }, 'a delivery was interrupted'),
    sendNext,
  );
  let hearingSince = clock.now();

  async function usableChannel({ workspaceId, channelId }: Lane): Promise<LiveChannel | undefined> {
    const channel = (await setups.get(workspaceId)).channels.get(channelId);
    return channel && canSend(channel, clock.now()) ? channel : undefined;
  }

  async function awaitPace(lane: Lane): Promise<LiveChannel | undefined> {
    const channel = await usableChannel(lane);
    const waitMs = channel ? await pace(channel) : 0;
    if (waitMs <= 0) return channel;
    return sleep(waitMs, lane, { signal: stopping.signal }).then(usableChannel, () => undefined);
  }

  function claimOn(lane: Lane, { traits }: LiveChannel): Claim {
    const now = clock.now();
    const { everyMs = 0, burst = 0 } = traits.pace?.perPerson ?? {};
    const [leaseUntil, doubtUntil] = [now + SEND_MS + DOUBT_MS, hearingSince + DOUBT_MS];
    return { now, everyMs, burst: burst - 1, leaseUntil, doubtUntil, ...lane };
  }

  async function sendNext(lane: Lane): Promise<Next> {
    const channel = await awaitPace(lane);
    const claimed = channel && (await claim(claimOn(lane, channel)));
    if (!claimed) return 'done';
    return claimed.delivery ? deliver(lane, claimed.delivery) : { afterMs: claimed.dueAt - clock.now() };
  }

  return {
    async offer(lane) {
      const channel = await usableChannel(lane);
      return channel && (await pace(channel, 0)) <= 0 ? claimOn(lane, channel) : undefined;
    },
    wake: (lane, claimed) => (claimed ? lanes.adopt(lane, deliver(lane, claimed)) : lanes.wake(lane)),
    advance,
    restartDoubts() {
      hearingSince = clock.now();
    },
    stop() {
      stopping.abort();
      return lanes.stop();
    },
  };
}
