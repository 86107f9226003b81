import { setTimeout as sleep } from 'node:timers/promises';
import { fairQueue } from './fair-queue.ts';

interface Call<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** A larger run saves next to nothing, and a quiet workspace would wait longer for its place in the next. */
const MAX_BATCH = 64;
/** A run costs as much as half a dozen of its items, so under load, waiting for this many makes all of them quicker. */
const WORTH_RUNNING = 12;
/** The wait goes by how long the last run took, so that it fits both the load and the machine. */
const RUNS_TO_WAIT = 2;
const MOST_WAIT_MS = 20;

/** Calls come `singly`, from outside, or `together`, from the results of another batch. Only the first are waited for. */
export type Arrival = 'singly' | 'together';

/**
 * Lets concurrent calls share one run. What arrives during a run forms the next, and only a busy step waits for more.
 * `run` must be atomic and give its results in order. A failed batch is halved until the bad item stands alone.
 */
export function batched<Item extends { workspaceId: string }, Result>(
  run: (items: Item[]) => Promise<Result[]>,
  arrival: Arrival = 'singly',
): (item: Item) => Promise<Result> {
  const waiting = fairQueue<Call<Item, Result>>();
  let running = false;
  let waitMs = 0;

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
    while (waiting.size() > 0) {
      const until = performance.now() + waitMs;
      while (waiting.size() < WORTH_RUNNING && performance.now() < until) await sleep(1);
      const calls = waiting.take(MAX_BATCH);
      const started = performance.now();
      await settle(calls);
      const busy = arrival === 'singly' && calls.length > 1;
      waitMs = busy ? Math.min(RUNS_TO_WAIT * (performance.now() - started), MOST_WAIT_MS) : 0;
      await new Promise(setImmediate);
    }
    running = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      waiting.add(item.workspaceId, { item, resolve, reject });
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
