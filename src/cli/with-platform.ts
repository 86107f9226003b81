import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { systemClock } from '../platform/clock.ts';
import { createLog } from '../platform/log.ts';
import { openPlatform, type Platform } from '../platform/platform.ts';
import type { Settings } from './settings.ts';

type Work<Result> = (platform: Platform) => Promise<Result>;

export async function withPlatform<Result>(settings: Settings, work: Work<Result>): Promise<Result> {
  const platform = await openPlatform(settings, systemClock, createLog(settings.logLevel));
  try {
    return await work(platform);
  } finally {
    await platform.close();
  }
}

/** For practice, which must not touch the real database even when `DATABASE_URL` is set. */
export async function withThrowawayPlatform<Result>(settings: Settings, work: Work<Result>): Promise<Result> {
  const dataDir = await mkdtemp(join(tmpdir(), 'foyer-'));
  try {
    return await withPlatform({ ...settings, dataDir, databaseUrl: undefined, logLevel: 'error' }, work);
  } finally {
    await rm(dataDir, { recursive: true, force: true });
  }
}
