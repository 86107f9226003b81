import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/browser/**'],
    globalSetup: 'test/support/prepare.ts',
    setupFiles: ['test/support/seed.ts', 'test/support/forks.ts', 'test/support/compiled.ts'],
    // One more than there are cores, as some tests spend their time waiting for a lease or a retry.
    maxWorkers: availableParallelism() + 1,
    // Loading the server and compiling the embedded database once for each file would double the time.
    isolate: false,
    // These only end what hangs. The slowest test must fit them on a busy machine.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
  },
});
