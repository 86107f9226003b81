import { afterAll, beforeAll } from 'vitest';
import { startFoyer } from './in-process.ts';

/** One server for a whole test file. Tests keep apart by each making a workspace with `foyer.workspace()`. */
export function useFoyer(options?: Parameters<typeof startFoyer>[0]) {
  const foyer = {} as Awaited<ReturnType<typeof startFoyer>>;
  beforeAll(async () => {
    Object.setPrototypeOf(foyer, await startFoyer(options));
  });
  afterAll(() => foyer.close());
  return foyer;
}

export { gate } from './gate.ts';
