import { setFlagsFromString } from 'node:v8';

/**
 * Node 20 has no compiler between its slowest and its best, and waits for thousands of turns before it uses the best on
 * code that runs once in each. This has it wait a quarter as long. Later versions have one, and not this flag.
 */
export function warmUpSooner(): void {
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=16000');
}
