/** For scripts that start servers: undoes each in reverse, however the script ends, Ctrl-C included. */
export async function withTeardown<Result>(work: (defer: Defer) => Promise<Result>): Promise<Result> {
  const steps: (() => unknown)[] = [];
  async function undoAll() {
    while (steps.length > 0) await steps.pop()!();
  }
  // An interruption makes the work fail too, and both must wait for the same end.
  let undoing: Promise<void> | undefined;
  const undo = () => (undoing ??= undoAll());
  const interrupt = () => undo().finally(() => process.exit(130));
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  try {
    return await work((step) => void steps.push(step));
  } finally {
    await undo();
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}

export type Defer = (step: () => unknown) => void;
