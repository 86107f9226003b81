import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { openStore } from '../platform/database/database.ts';
import { isMigrated } from '../platform/database/migrate.ts';
import { Refusal } from '../platform/errors.ts';
import { createLog } from '../platform/log.ts';
import type { Settings } from './settings.ts';

export const nameDatabase = ({ databaseUrl, dataDir }: Settings): string =>
  databaseUrl ? 'PostgreSQL' : `the embedded database in ${dataDir}`;

/** Opening a database makes one, which a command that only reads must not do over a mistyped setting. */
export async function hasDatabase(settings: Settings): Promise<boolean> {
  if (!settings.databaseUrl) return existsSync(join(settings.dataDir, 'database'));
  const store = await openStore(settings, createLog('silent'));
  return isMigrated(store).finally(store.close);
}

export const noDatabase = (settings: Settings) =>
  new Refusal(`Foyer has never run on ${nameDatabase(settings)}. Check FOYER_DATA and DATABASE_URL.`, 'not-found');
