import { systemClock } from '../platform/clock.ts';
import { createLog } from '../platform/log.ts';
import { openPlatform, type Platform } from '../platform/platform.ts';
import type { Settings } from './settings.ts';

export async function withPlatform<Result>(
  settings: Settings,
  work: (platform: Platform) => Promise<Result>,
): Promise<Result> {
  const platform = await openPlatform(settings, systemClock, createLog(settings.logLevel));
  try {
    return await work(platform);
  } finally {
    await platform.close();
  }
}
