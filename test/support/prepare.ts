import { existsSync, mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { databaseTemplate, SERVER_URL } from './database.ts';

const MEMORY = '/dev/shm';
const ROOM_BYTES = 2e9;

function hasRoomInMemory() {
  if (!existsSync(MEMORY)) return false;
  const { bavail, bsize } = statfsSync(MEMORY);
  return bavail * bsize > ROOM_BYTES;
}

/** Gives the run one temporary folder, in memory if it can: on a disk, each file's database costs a second more. */
export default async function prepare() {
  if (!SERVER_URL) await databaseTemplate();
  const folder = mkdtempSync(join(hasRoomInMemory() ? MEMORY : tmpdir(), 'foyer-tests-'));
  process.env.TMPDIR = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
