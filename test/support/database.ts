import { createHash, randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { openDatabase } from '../../src/platform/database/database.ts';
import { createLog } from '../../src/platform/log.ts';
import { openQueue } from '../../src/platform/queue.ts';

/** With this set, tests run on that PostgreSQL server, each file in a database of its own. */
export const SERVER_URL = process.env.TEST_DATABASE_URL;

export async function onServer(text: string, url = SERVER_URL) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(text).finally(() => client.end());
}

export async function freshDatabase({ embedded = !SERVER_URL } = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), 'foyer-test-'));
  const removeFolder = () => rmSync(dataDir, { recursive: true, force: true });
  if (embedded) {
    cpSync(await databaseTemplate(), dataDir, { recursive: true });
    return { dataDir, databaseUrl: undefined, remove: async () => removeFolder() };
  }
  const name = `foyer_${randomUUID().replaceAll('-', '')}`;
  await onServer(`create database ${name}`);
  return {
    dataDir,
    databaseUrl: new URL(name, SERVER_URL).href,
    async remove() {
      removeFolder();
      await onServer(`drop database ${name} with (force)`);
    },
  };
}

/** Creating an embedded database takes seconds and copying one does not, so one is kept for these migrations. */
export async function databaseTemplate() {
  const migrations = readdirSync('migrations').map((name) => `migrations/${name}`);
  const sources = ['package-lock.json', 'src/platform/queue.ts', ...migrations];
  const hash = createHash('sha256').update(sources.map((path) => readFileSync(path)).join());
  const folder = `node_modules/.cache/foyer/${hash.digest('hex').slice(0, 16)}`;
  if (existsSync(folder)) return folder;

  const dataDir = `${folder}-${randomUUID()}`;
  mkdirSync(dataDir, { recursive: true });
  const log = createLog('silent');
  const db = await openDatabase({ dataDir }, log);
  await (await openQueue(db, log)).stop();
  await db.close();
  if (existsSync(folder)) rmSync(dataDir, { recursive: true });
  else renameSync(dataDir, folder);
  return folder;
}
