import { setTimeout as sleep } from 'node:timers/promises';

interface Call<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

const MAX_BATCH = 200;
/** Under load, a run costs as much as a dozen of its items, so waiting a moment for this many makes all of them quicker. */
const WORTH_RUNNING = 12;
const MOST_WAIT_MS = 3;

/**
 * Lets concurrent calls share one run. What arrives during a run forms the next, and only a busy step waits for more.
 * `run` must be atomic and give its results in order. A failed batch is halved until the bad item stands alone.
 */
export function batched<Item, Result>(run: (items: Item[]) => Promise<Result[]>): (item: Item) => Promise<Result> {
  const waiting: Call<Item, Result>[] = [];
  let running = false;
  let lastSize = 0;

  async function settle(calls: Call<Item, Result>[]): Promise<void> {
    try {
      const results = await run(calls.map((call) => call.item));
      for (const [index, call] of calls.entries()) call.resolve(results[index] as Result);
    } catch (error) {
      if (calls.length === 1 || !blamesAnItem(error)) {
        for (const call of calls) call.reject(error);
        return;
      }
      await settle(calls.slice(0, calls.length >> 1));
      await settle(calls.slice(calls.length >> 1));
    }
  }

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      const until = lastSize > 1 ? performance.now() + MOST_WAIT_MS : 0;
      while (waiting.length < WORTH_RUNNING && performance.now() < until) await sleep(1);
      lastSize = Math.min(waiting.length, MAX_BATCH);
      await settle(waiting.splice(0, lastSize));
      await new Promise(setImmediate);
    }
    running = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      waiting.push({ item, resolve, reject });
      if (running) return;
      running = true;
      setImmediate(drain);
    });
}

/** PostgreSQL answered, with anything but a lost connection, a lack of resources or a shutdown. */
function blamesAnItem(error: unknown): boolean {
  const { severity, code = '' } = error as { severity?: string; code?: string };
  return severity !== undefined && !/^(08|53|57P)/.test(code);
}
