import { setImmediate } from 'node:timers/promises';

const WORK_MS = 10;

/** For long work on the main thread: await the result between its steps, and others get a turn every few milliseconds. */
export function takingBreaks(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < WORK_MS) return;
    await setImmediate();
    since = performance.now();
  };
}
