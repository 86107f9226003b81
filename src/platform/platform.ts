import { accessSync, constants, mkdirSync } from 'node:fs';
import type { Clock } from './clock.ts';
import { type Database, openDatabase } from './database/database.ts';
import { Refusal } from './errors.ts';
import type { Log } from './log.ts';
import { createMetrics, type Metrics } from './metrics.ts';
import { createOutbound, type Outbound } from './outbound.ts';
import { openQueue, type Queue } from './queue.ts';
import { openVault, type Vault } from './vault.ts';

export interface PlatformSettings {
  dataDir: string;
  databaseUrl?: string;
  secretKey?: string;
  privateHosts: string[];
}

/** What every layer above is handed. */
export interface Platform {
  db: Database;
  queue: Queue;
  vault: Vault;
  outbound: Outbound;
  clock: Clock;
  log: Log;
  metrics: Metrics;
  close(): Promise<void>;
}

/** Not in the background, where it could make the folder again just as an interrupted command removes it. */
export function makeDataFolder(dataDir: string): void {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.W_OK);
  } catch (error) {
    const mend = 'Set FOYER_DATA to a folder that this user can write to.';
    throw new Refusal(
      `Could not use ${dataDir} as the data folder (${(error as NodeJS.ErrnoException).code}). ${mend}`,
    );
  }
}

export async function openPlatform(settings: PlatformSettings, clock: Clock, log: Log): Promise<Platform> {
  makeDataFolder(settings.dataDir);
  const db = await openDatabase(settings, log);
  try {
    const vault = await openVault(db, settings.dataDir, settings.secretKey);
    const queue = await openQueue(db, log);
    const outbound = createOutbound(settings.privateHosts);
    const close = async () => {
      await queue.stop();
      await outbound.close();
      await db.close();
    };
    return { db, queue, vault, outbound, clock, log, metrics: createMetrics(), close };
  } catch (error) {
    await db.close();
    throw error;
  }
}
