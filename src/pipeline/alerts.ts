import type { Platform } from '../platform/platform.ts';
import type { Setups } from './setup.ts';

export function startAlerts(_platform: Platform, _setups: Setups): { stop(): Promise<void> } {
  return { stop: async () => {} };
}
