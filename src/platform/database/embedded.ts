import { closeSync, existsSync, fsyncSync, openSync } from 'node:fs';
import { readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite, types } from '@electric-sql/pglite';
import { tryLock } from 'fs-native-extensions';
import { MINUTE } from '../clock.ts';
import { Refusal } from '../errors.ts';
import type { Log } from '../log.ts';
import { repeating } from '../repeating.ts';
import { provideCopies } from './copies.ts';
import { type Connection, queryOn, type Store, withoutNul } from './store.ts';
import { checkpointIfDue, vacuumWornTables } from './vacuum.ts';

/** PostgreSQL inside this process, with its one connection lent out in turn. */
export async function openEmbedded(dataDir: string, log: Log): Promise<Store> {
  const lock = lockFolder(dataDir);
  const folder = join(dataDir, 'database');
  if (!existsSync(folder)) await create(folder);
  const pglite = await startDurable(folder);

  async function run(text: string, values: readonly unknown[] = []): ReturnType<Connection['query']> {
    const results = values.length > 0 ? [await pglite.query(text, withoutNul(values))] : await pglite.exec(text);
    const rows = results.flatMap((result) => result.rows as Record<string, unknown>[]);
    return { rows, rowCount: results.at(-1)?.affectedRows ?? 0, command: 'UPDATE' };
  }

  let lastLoan = Promise.resolve();
  function connect(): Promise<Connection> {
    return new Promise((lend) => {
      lastLoan = lastLoan.then(() => new Promise((release) => lend({ query: run, release })));
    });
  }

  const query = queryOn(connect);
  let confinement = '';
  async function asOwner<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result> {
    const connection = await connect();
    try {
      await run('reset role');
      return await work(connection);
    } finally {
      await run(confinement).finally(connection.release);
    }
  }
  const lendCopy = await provideCopies(dataDir, folder, asOwner);
  let copies = 0;
  async function tend(connection: Connection): Promise<void> {
    await vacuumWornTables(connection);
    // A copy needs all the log that is written while it is made.
    if (copies === 0) await checkpointIfDue(connection);
  }
  const report = (err: unknown) => log.error({ err }, 'could not tend the embedded database');
  const tending = repeating(MINUTE / 4, report, () => asOwner(tend));

  return {
    connect,
    query,
    async withCopy(work) {
      copies++;
      await lendCopy(work).finally(() => copies--);
    },
    async confine(statements) {
      confinement = statements;
      await query(statements);
    },
    async close() {
      await tending.stop();
      const connection = await connect();
      await pglite.close().finally(connection.release);
      closeSync(lock);
    },
  };
}

/** Two processes in one folder would corrupt it. The operating system drops this lock when its holder dies. */
function lockFolder(dataDir: string): number {
  const file = openSync(join(dataDir, 'lock'), 'a');
  if (tryLock(file)) return file;
  closeSync(file);
  throw new Refusal(`Another Foyer is using ${dataDir}. Stop it, or set FOYER_DATA to another folder.`, 'conflict');
}

/** Made aside and moved in, so that a first start that is cut short leaves no half of a database. */
async function create(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  for (const entry of await readdir(unfinished, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = openSync(join(entry.parentPath, entry.name), 'r+');
    fsyncSync(file);
    closeSync(file);
  }
  await rename(unfinished, folder);
}

interface Internals {
  Module: { NODEFS: { stream_ops: { fsync(stream: { nfd?: number }): number } } };
}

/** As shipped, PGlite never syncs to disk. This reaches into it, which is why its version is pinned. */
async function startDurable(folder: string): Promise<PGlite> {
  const settings = ['fsync=on', 'wal_sync_method=fsync'].flatMap((setting) => ['-c', setting]);
  const pglite = await PGlite.create({
    dataDir: folder,
    startParams: [...PGlite.defaultStartParams.filter((flag) => flag !== '-F'), ...settings],
    parsers: { [types.INT8]: Number },
  });
  (pglite as unknown as Internals).Module.NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fsyncSync(nfd);
    return 0;
  };
  return pglite;
}
