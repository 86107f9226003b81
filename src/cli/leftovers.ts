import { existsSync, renameSync, rmSync } from 'node:fs';
import { constants } from 'node:os';

/** For what must go even when the command is interrupted. Returns the way to remove it sooner. */
export function removeAtExit(path: string): () => void {
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  const exit = (signal: NodeJS.Signals) => process.exit(128 + constants.signals[signal]);
  function remove(): void {
    for (const signal of signals) process.off(signal, exit);
    process.off('exit', remove);
    if (!existsSync(path)) return;
    // Moved first, as the embedded database's thread may still be adding files.
    renameSync(path, `${path}.removed`);
    rmSync(`${path}.removed`, { recursive: true, maxRetries: 3 });
  }
  for (const signal of signals) process.on(signal, exit);
  process.on('exit', remove);
  return remove;
}
