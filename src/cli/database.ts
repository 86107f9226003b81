import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { openStore } from '../platform/database/database.ts';
import { isMigrated } from '../platform/database/migrate.ts';
import { Refusal } from '../platform/errors.ts';
import { createLog } from '../platform/log.ts';
import type { Settings } from './settings.ts';

export const nameDatabase = ({ databaseUrl, dataDir }: Settings): string =>
  databaseUrl ? 'PostgreSQL' : `the embedded database in ${dataDir}`;

/** Opening a database makes one, which a command that needs its contents must not do over a mistyped setting. */
export async function requireDatabase(settings: Settings): Promise<void> {
  if (await hasDatabase(settings)) return;
  const mend = 'Check FOYER_DATA and DATABASE_URL, or run foyer serve.';
  throw new Refusal(`Foyer has never run on ${nameDatabase(settings)}. ${mend}`, 'not-found');
}

async function hasDatabase(settings: Settings): Promise<boolean> {
  if (!settings.databaseUrl) return existsSync(join(settings.dataDir, 'database'));
  const store = await openStore(settings, createLog('silent'));
  return isMigrated(store).finally(store.close);
}
