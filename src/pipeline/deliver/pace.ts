import { bookSendingTime } from '../../domain/channels/pace.ts';
import type { Database } from '../../platform/database/database.ts';
import type { LiveChannel } from '../setup.ts';

/** Gives the milliseconds until a channel's next free moment, and takes it unless that is over `mostWaitMs`. */
export type Pacer = (channel: LiveChannel, mostWaitMs?: number) => Promise<number>;

const STRETCH_MS = 250;

interface Stretch {
  next: number;
  end: number;
  booking?: Promise<void>;
}

/** A process books a stretch of a channel's time and spaces its sends within it, so all together keep to the rate. */
export function createPacer(db: Database): Pacer {
  const stretches = new Map<string, Stretch>();

  async function book(channel: LiveChannel, stretch: Stretch, spacing: number): Promise<void> {
    const lengthMs = Math.ceil(STRETCH_MS / spacing) * spacing;
    const { workspaceId, id: channelId } = channel;
    const [start = 0] = await bookSendingTime(db.store, [{ workspaceId, channelId, from: Date.now(), lengthMs }]);
    stretch.next = Math.max(start, stretch.next, Date.now());
    stretch.end = stretch.next + lengthMs;
  }

  return async (channel, mostWaitMs = Infinity) => {
    const { pace } = channel.traits;
    if (!pace) return 0;
    const spacing = 1000 / pace.sendsPerSecond;
    const stretch = stretches.get(channel.id) ?? { next: 0, end: 0 };
    stretches.set(channel.id, stretch);
    while (Math.max(stretch.next, Date.now()) >= stretch.end) {
      stretch.booking ??= book(channel, stretch, spacing).finally(() => (stretch.booking = undefined));
      await stretch.booking;
    }
    const at = Math.max(stretch.next, Date.now());
    const waitMs = Math.floor(at - Date.now());
    if (waitMs <= mostWaitMs) stretch.next = at + spacing;
    return waitMs;
  };
}
