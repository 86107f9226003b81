/** What an item needs after one go at it: another at once, one after a wait, or nothing. */
export type Next = 'more' | { afterMs: number } | 'done';

export interface Keyed<Item> {
  wake(item: Item): void;
  /** Takes on a go that is under way. It has not waited for its key, as it holds the item's row in the database. */
  adopt(item: Item, go: Promise<Next>): void;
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
  const adopted = new Map<string, Promise<Next>>();
  const woken = new Set<string>();
  const timers = new Map<string, NodeJS.Timeout>();
  let stopped = false;

  function settled(item: Item, go: Promise<Next>): Promise<Next> {
    return go.catch((error) => {
      report(error, item);
      return 'done';
    });
  }

  async function run(key: string, item: Item): Promise<void> {
    let next: Next;
    do {
      const go = adopted.get(key);
      (go ? adopted : woken).delete(key);
      next = await (go ?? settled(item, work(item)));
      if (next === 'more') woken.add(key);
    } while (adopted.has(key) || woken.has(key));
    running.delete(key);
    if (typeof next === 'object' && !stopped) timers.set(key, setTimeout(wake, Math.max(0, next.afterMs), item));
  }

  function start(key: string, item: Item): void {
    clearTimeout(timers.get(key));
    timers.delete(key);
    if (!running.has(key)) running.set(key, run(key, item));
  }

  function wake(item: Item): void {
    if (stopped) return;
    const key = keyOf(item);
    woken.add(key);
    start(key, item);
  }

  return {
    wake,
    adopt(item, go) {
      const key = keyOf(item);
      adopted.set(key, settled(item, go));
      start(key, item);
    },
    async stop() {
      stopped = true;
      for (const timer of timers.values()) clearTimeout(timer);
      await Promise.all(running.values());
    },
  };
}
