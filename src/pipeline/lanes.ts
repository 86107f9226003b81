import type { Lane } from '../domain/deliveries/deliveries.ts';
import type { Log } from '../platform/log.ts';

/** What a lane needs after one go at it: another at once, one after a wait, or nothing. */
export type Next = 'more' | { afterMs: number } | 'done';

export interface Lanes {
  wake(lane: Lane): void;
  stop(): Promise<void>;
}

/** Works each lane once at a time in this process. The rows hold all that matters: the sweep finds what is lost here. */
export function runLanes(log: Log, work: (lane: Lane) => Promise<Next>): Lanes {
  const running = new Map<string, Promise<void>>();
  const woken = new Set<string>();
  const timers = new Map<string, NodeJS.Timeout>();
  let stopped = false;

  async function run(key: string, lane: Lane): Promise<void> {
    let next: Next;
    do {
      woken.delete(key);
      next = await work(lane).catch((err) => {
        log.error({ err, ...lane }, 'a delivery was interrupted');
        return 'done' as const;
      });
    } while (next === 'more' || woken.has(key));
    running.delete(key);
    if (next !== 'done' && !stopped) timers.set(key, setTimeout(wake, next.afterMs, lane));
  }

  function wake(lane: Lane): void {
    if (stopped) return;
    const key = `${lane.channelId} ${lane.personId}`;
    clearTimeout(timers.get(key));
    timers.delete(key);
    if (running.has(key)) woken.add(key);
    else running.set(key, run(key, lane));
  }

  return {
    wake,
    async stop() {
      stopped = true;
      for (const timer of timers.values()) clearTimeout(timer);
      await Promise.all(running.values());
    },
  };
}
