import { readdirSync, readFileSync } from 'node:fs';

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The milliseconds of each of so many runs, one after another. None starts after `mostMs`. */
export async function sample(runs: number, work: (run: number) => unknown, mostMs = Infinity): Promise<number[]> {
  const end = performance.now() + mostMs;
  const durations: number[] = [];
  for (let run = 0; run < runs && performance.now() < end; run++) durations.push(await timed(() => work(run)));
  return durations;
}

/** By nearest rank. */
export const percentile = (values: number[], rank: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1] ?? Number.NaN;

/** Linux counts processor time in hundredths of a second. */
const TICK_MS = 10;

/** The processor time so far of these processes and their children, living or ended. Needs Linux. */
export function cpuMs(pids: number[]): number {
  let ticks = 0;
  for (const pid of readdirSync('/proc').map(Number).filter(Boolean)) {
    const fields = statOf(pid);
    if (!pids.includes(pid) && !pids.includes(Number(fields[1]))) continue;
    for (const field of fields.slice(11, 15)) ticks += Number(field);
  }
  return ticks * TICK_MS;
}

function statOf(pid: number): string[] {
  try {
    return readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ');
  } catch {
    // It ended after the listing.
    return [];
  }
}

export const residentMb = (pid: number): number =>
  Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmRSS:\s+(\d+)/)?.[1]) / 1024;
