import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { MINUTE } from '../clock.ts';
import { Refusal } from '../errors.ts';
import type { Log } from '../log.ts';
import { repeating } from '../repeating.ts';
import { queryThrough } from './client.ts';
import { provideCopies } from './copies.ts';
import { startPglite } from './pglite.ts';
import { type Connection, queryOn, type Result, type Store } from './store.ts';
import { checkpointIfDue, vacuumWornTables } from './vacuum.ts';

/** PostgreSQL inside this process, with its one connection lent out in turn. */
export async function openEmbedded(dataDir: string, log: Log): Promise<Store> {
  const lock = lockFolder(dataDir);
  const folder = join(dataDir, 'database');
  const client = await startPglite(folder);
  const run = queryThrough(client);

  let lastLoan = Promise.resolve();
  function connect(): Promise<Connection> {
    return new Promise((lend) => {
      lastLoan = lastLoan.then(() => new Promise((release) => lend({ query: run, release })));
    });
  }

  const onLoan = queryOn(connect);
  /** A text with values is one statement, which leaves no transaction open, so the next can be sent right behind it. */
  async function query(text: string, values: readonly unknown[] = []): Promise<Result> {
    if (values.length === 0) return onLoan(text);
    const connection = await connect();
    const answer = connection.query(text, values);
    connection.release();
    return answer;
  }

  let confinement = '';
  async function asOwner<Value>(work: (connection: Connection) => Promise<Value>): Promise<Value> {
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
      await client.end().finally(connection.release);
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
