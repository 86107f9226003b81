import { onTestFinished, vi } from 'vitest';

/** A deadline that no machine is slow enough to miss, and that a test ends once its request has surely arrived. */
export function heldDeadline() {
  const timeoutMs = 29_000;
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  return { timeoutMs, end: () => timers.mock.calls.findLast(([, ms]) => ms === timeoutMs)![0]() };
}
