import { constants } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readdir, rm, statfs, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import pLimit from 'p-limit';
import { Refusal } from '../errors.ts';
import type { Connection, Store } from './store.ts';

type AsOwner = <Result>(work: (connection: Connection) => Promise<Result>) => Promise<Result>;

const SPARE_BYTES = 200e6;
const LOG = 'pg_wal';
const SEGMENT = /^[\dA-F]{24}$/;

/**
 * Copies the embedded database's files while it is in use, as PostgreSQL's base backups do. Pages that change meanwhile
 * are put right from the write-ahead log when the copy is opened, and it does not open if any of that log is missing.
 */
export async function provideCopies(
  dataDir: string,
  folder: string,
  asOwner: AsOwner,
): Promise<NonNullable<Store['withCopy']>> {
  const copies = join(dataDir, 'copies');
  // A crash leaves its copy behind.
  await remove(copies);
  const oneAtATime = pLimit(1);
  const ask = async (text: string) => (await asOwner((connection) => connection.query(text))).rows[0] ?? {};

  /** A copy that filled the disk would stop the database too. */
  async function refuseUnlessRoom(): Promise<void> {
    const needed = Number((await ask('select pg_database_size(current_database()) as size')).size) + SPARE_BYTES;
    const { bavail, bsize } = await statfs(copies);
    if (bavail * bsize >= needed) return;
    const mend = 'Make room, or stop Foyer and back up to another disk.';
    throw new Refusal(
      `A backup while serving needs ${Math.ceil(needed / 1e6)} MB free in ${dataDir}. ${mend}`,
      'conflict',
    );
  }

  async function copyTo(target: string): Promise<void> {
    await refuseUnlessRoom();
    const { first } = await ask("select pg_walfile_name(pg_backup_start('foyer', fast => true)) as first");
    const [copied] = await Promise.allSettled([copyTree(folder, target)]);
    const { last, label } = await ask(
      'select pg_walfile_name(lsn) as last, labelfile as label from pg_backup_stop(wait_for_archive => false)',
    );
    if (copied.status === 'rejected') throw copied.reason;
    for (const name of await readdir(join(folder, LOG))) {
      if (SEGMENT.test(name) && name >= String(first) && name <= String(last)) {
        await copy(folder, target, join(LOG, name));
      }
    }
    await writeFile(join(target, 'backup_label'), String(label));
  }

  return async (work) => {
    await mkdir(copies, { recursive: true });
    const copyDir = await mkdtemp(join(copies, 'copy-'));
    try {
      await oneAtATime(copyTo, join(copyDir, relative(dataDir, folder)));
      await work(copyDir);
    } finally {
      await remove(copyDir);
    }
  };
}

const remove = (path: string) => rm(path, { recursive: true, force: true });

const copy = (from: string, to: string, path: string) =>
  copyFile(join(from, path), join(to, path), constants.COPYFILE_FICLONE);

/** All but the log. A file may be dropped while this runs, which the log then holds too. */
async function copyTree(from: string, to: string, path = ''): Promise<void> {
  await mkdir(join(to, path));
  for (const entry of await readdir(join(from, path), { withFileTypes: true })) {
    if (entry.isDirectory()) await copyTree(from, to, join(path, entry.name));
    else if (path !== LOG) await copy(from, to, join(path, entry.name)).catch(unlessDropped);
  }
}

function unlessDropped(error: NodeJS.ErrnoException): void {
  if (error.code !== 'ENOENT') throw error;
}
