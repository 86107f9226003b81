export interface Repeating {
  /** Runs the task as soon as its present run, if any, has ended. */
  wake(): void;
  stop(): Promise<void>;
}

/** Runs a task at an interval and on demand, never twice at once. */
export function repeating(everyMs: number, report: (error: unknown) => void, task: () => Promise<void>): Repeating {
  let running: Promise<void> | undefined;
  let wanted = false;
  let stopped = false;

  async function run(): Promise<void> {
    while (wanted && !stopped) {
      await new Promise(setImmediate);
      wanted = false;
      await task().catch(report);
    }
    running = undefined;
  }

  function wake(): void {
    if (stopped) return;
    wanted = true;
    running ??= run();
  }

  const timer = setInterval(wake, everyMs);
  return {
    wake,
    async stop() {
      stopped = true;
      clearInterval(timer);
      await running;
    },
  };
}
