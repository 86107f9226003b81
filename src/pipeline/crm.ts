import type { Platform } from '../platform/platform.ts';
import type { Setups } from './setup.ts';

export function startCrm(_platform: Platform, _setups: Setups, _publicUrl: string): { stop(): Promise<void> } {
  return { stop: async () => {} };
}
