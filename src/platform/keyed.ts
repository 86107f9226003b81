/** What an item needs after one go at it: another at once, one after a wait, or nothing. */
export type Next = 'more' | { afterMs: number } | 'done';

export interface Keyed<Item> {
  wake(item: Item): void;
  /** Starts nothing new, and waits for what is running. */
  stop(): Promise<void>;
}

/** Works on each key once at a time in this process. A key that is woken meanwhile gets another go. */
export function runKeyed<Item>(
  keyOf: (item: Item) => string,
  report: (error: unknown, item: Item) => void,
  work: (item: Item) => Promise<Next>,
): Keyed<Item> {
  const running = new Map<string, Promise<void>>();
  const woken = new Set<string>();
  const timers = new Map<string, NodeJS.Timeout>();
  let stopped = false;

  async function run(key: string, item: Item): Promise<void> {
    let next: Next;
    do {
      woken.delete(key);
      next = await work(item).catch((error) => {
        report(error, item);
        return 'done' as const;
      });
    } while (next === 'more' || woken.has(key));
    running.delete(key);
    if (next !== 'done' && !stopped) timers.set(key, setTimeout(wake, Math.max(0, next.afterMs), item));
  }

  function wake(item: Item): void {
    if (stopped) return;
    const key = keyOf(item);
    clearTimeout(timers.get(key));
    timers.delete(key);
    if (running.has(key)) woken.add(key);
    else running.set(key, run(key, item));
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
