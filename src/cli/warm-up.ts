import { setFlagsFromString } from 'node:v8';

/**
 * Most of Foyer's code runs once in a turn. V8's quick compiler gains much on such code, so it starts early. Its thorough
 * one gains little more, and would take a quarter of the CPU of a server that starts on a backlog, so it starts late.
 */
export function warmUpSooner(): void {
  setFlagsFromString('--invocation-count-for-maglev=100 --invocation-count-for-turbofan=50000');
}
