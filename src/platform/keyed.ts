/** What an item needs after one go at it: another at once, one after a wait, or nothing. */
export type Next = 'more' | { afterMs: number } | 'done';

export interface Keyed<Item, HeadStart> {
  /** A head start is what has already been done for the item. Its next go is given it. */
  wake(item: Item, headStart?: HeadStart): void;
  /** Starts nothing new, and waits for what is running. */
  stop(): Promise<void>;
}

/** Works on each key once at a time in this process. A key that is woken meanwhile gets another go. */
export function runKeyed<Item, HeadStart>(
  keyOf: (item: Item) => string,
  report: (error: unknown, item: Item) => void,
  work: (item: Item, headStart?: HeadStart) => Promise<Next>,
): Keyed<Item, HeadStart> {
  const running = new Map<string, Promise<void>>();
  const woken = new Map<string, HeadStart | undefined>();
  const timers = new Map<string, NodeJS.Timeout>();
  let stopped = false;

  async function run(key: string, item: Item): Promise<void> {
    let next: Next;
    do {
      const headStart = woken.get(key);
      woken.delete(key);
      next = await work(item, headStart).catch((error) => {
        report(error, item);
        return 'done' as const;
      });
    } while (next === 'more' || woken.has(key));
    running.delete(key);
    if (next !== 'done' && !stopped) timers.set(key, setTimeout(wake, Math.max(0, next.afterMs), item));
  }

  function wake(item: Item, headStart?: HeadStart): void {
    if (stopped) return;
    const key = keyOf(item);
    clearTimeout(timers.get(key));
    timers.delete(key);
    woken.set(key, headStart ?? woken.get(key));
    if (!running.has(key)) running.set(key, run(key, item));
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
