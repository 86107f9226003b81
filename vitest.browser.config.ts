import { defineConfig } from 'vitest/config';
import base from './vitest.config.ts';

export default defineConfig({
  test: {
    ...base.test,
    include: ['test/browser/**/*.test.ts'],
    exclude: [],
    maxWorkers: '100%',
    testTimeout: 120_000,
    // Pages refresh in parts, and a busy CI machine can reorder them. The report marks a test that needed its retry.
    retry: process.env.CI ? 1 : 0,
    globalSetup: 'test/support/build.ts',
  },
});
