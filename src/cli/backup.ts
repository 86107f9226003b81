import { createWriteStream, existsSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { writeBackup } from '../domain/backup/backup.ts';
import { countRows, type Header, KEY_NOTICE, openBackup } from '../domain/backup/format.ts';
import { restoreBackup } from '../domain/backup/restore.ts';
import { systemClock } from '../platform/clock.ts';
import { openDatabase, openStore } from '../platform/database/database.ts';
import { Refusal } from '../platform/errors.ts';
import { createLog } from '../platform/log.ts';
import { makeDataFolder } from '../platform/platform.ts';
import { findKey, fingerprintOf, keyFileIn } from '../platform/vault.ts';
import { callServer } from './control-file.ts';
import { nameDatabase, requireDatabase } from './database.ts';
import { removeAtExit } from './leftovers.ts';
import type { Settings } from './settings.ts';

/** The file gets its name only once it has been read back whole. */
export async function backup(settings: Settings, path: string): Promise<void> {
  if (existsSync(path)) throw new Refusal(`${path} exists already. Choose another name.`, 'conflict');
  const unfinished = `${path}.${process.pid}.unfinished`;
  const removeUnfinished = removeAtExit(unfinished);
  try {
    await writeFile(unfinished, '', { mode: 0o600, flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
      const cause = error.code === 'ENOENT' ? 'there is no such folder' : error.message;
      throw new Refusal(`Could not write ${path}: ${cause}.`);
    });
    await copyDatabase(settings, () => createWriteStream(unfinished, { flush: true }));
    const written = await openBackup(unfinished);
    const counts = await countRows(written);
    await rename(unfinished, path);
    const [workspaces, messages] = ['workspaces', 'messages'].map((table) => counts.get(table) ?? 0);
    console.log(`Wrote ${path}. Workspaces: ${workspaces}. Messages: ${messages}.`);
    console.log(`${KEY_NOTICE} Keep a copy of ${await nameKey(settings, written.header)} in another place.`);
  } finally {
    removeUnfinished();
  }
}

/** The file may be left from a first start, before a backup with another key was restored. */
async function nameKey({ dataDir }: Settings, { keyFingerprint }: Header): Promise<string> {
  const inFile = await findKey(dataDir, undefined);
  return inFile && fingerprintOf(inFile) === keyFingerprint ? keyFileIn(dataDir) : 'FOYER_SECRET_KEY';
}

async function copyDatabase(settings: Settings, open: () => Writable): Promise<void> {
  const response = await callServer(settings.dataDir, 'backup', {});
  if (response?.body) {
    return pipeline(response.body, open()).catch((error) => {
      throw new Refusal(`The backup broke off (${error.message}). Check the disk's space and the server's log.`);
    });
  }
  await requireDatabase(settings);
  const db = await openDatabase(settings, createLog(settings.logLevel));
  await writeBackup(db.store, systemClock.now(), open()).finally(db.close);
}

export async function restore(settings: Settings, path: string): Promise<void> {
  const { dataDir, secretKey } = settings;
  const opened = await openBackup(path);
  const key = await findKey(dataDir, secretKey);
  const mend = `Set FOYER_SECRET_KEY to the old server's key, or copy its secret.key to ${keyFileIn(dataDir)}.`;
  if (key === undefined) throw new Refusal(`${KEY_NOTICE} ${mend}`);
  if (fingerprintOf(key) !== opened.header.keyFingerprint) {
    const source = secretKey ? 'FOYER_SECRET_KEY' : keyFileIn(dataDir);
    throw new Refusal(`${source} is not the key that this backup's secrets were encrypted with. ${mend}`);
  }

  makeDataFolder(dataDir);
  const store = await openStore(settings, createLog(settings.logLevel));
  await restoreBackup(store, opened).finally(store.close);
  console.log(`Restored the backup of ${opened.header.madeAt} into ${nameDatabase(settings)}.`);
  console.log('Stop the old server before you start this one, or both will send what was waiting.');
}
