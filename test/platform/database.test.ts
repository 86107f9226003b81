import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { batched } from '../../src/platform/batch.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { openDatabase } from '../../src/platform/database/database.ts';
import { openDurable } from '../../src/platform/database/durable.ts';
import { vacuumWornTables } from '../../src/platform/database/vacuum.ts';
import { createLog } from '../../src/platform/log.ts';
import { openPlatform } from '../../src/platform/platform.ts';
import { freshDatabase, onServer, SERVER_URL } from '../support/database.ts';
import { gate } from '../support/gate.ts';

const log = createLog('silent');

async function fresh(options?) {
  const database = await freshDatabase(options);
  onTestFinished(database.remove);
  return database;
}

async function open(where) {
  const db = await openDatabase(where, log);
  onTestFinished(db.close);
  return db;
}

test('a database that is newer than the program is refused', async () => {
  const where = await fresh();
  const db = await openDatabase(where, log);
  await db.store.query("insert into migrations (name) values ('9999_future.sql')");
  await db.close();
  await expect(openDatabase(where, log)).rejects.toThrow(/newer Foyer/);
});

test('a wrong or missing secret key stops start-up, and no new one is made', async () => {
  const where = await fresh();
  const start = (secretKey?) => openPlatform({ ...where, secretKey, privateHosts: [] }, systemClock, log);
  const first = await start();
  const sealed = first.vault.seal('one', 'token');
  await first.close();
  const file = `${where.dataDir}/secret.key`;
  const key = fs.readFileSync(file, 'utf8').trim();
  fs.rmSync(file);

  await expect(start()).rejects.toThrow(/Set FOYER_SECRET_KEY/);
  await expect(start('another key, long enough')).rejects.toThrow(/FOYER_SECRET_KEY is not the key/);
  expect(fs.existsSync(file)).toBe(false);
  const again = await start(key);
  await again.close();
  expect(again.vault.open('one', sealed)).toBe('token');
  expect(() => again.vault.open('two', sealed)).toThrow();
});

test('calls share a statement, and one bad row does not fail its batch', async () => {
  const db = await open(await fresh());
  const sizes: number[] = [];
  const invert = batched(async (items: { workspaceId: string; n: number }[]) => {
    const numbers = items.map(({ n }) => n);
    sizes.push(numbers.length);
    return (await db.store.query('select 12 / n as n from unnest($1::int[]) n', [numbers])).rows.map((row) => row.n);
  });
  const results = await Promise.all(
    [1, 2, 0, 3, 4].map((n) => invert({ workspaceId: 'one', n }).catch((error) => error.message)),
  );
  expect([sizes[0], results]).toEqual([5, [12, 6, 'division by zero', 4, 3]]);
});

test("a workspace's backlog does not stand in another's way", async () => {
  const db = await open(await fresh());
  const [busy, quiet] = [crypto.randomUUID(), crypto.randomUUID()];
  const arrivals = [...Array(200).fill(busy), quiet];

  const batches: string[][] = [];
  const step = batched(async (items: { workspaceId: string }[]) => {
    batches.push(items.map(({ workspaceId }) => workspaceId));
    return items;
  });
  await Promise.all(arrivals.map((workspaceId) => step({ workspaceId })));
  expect(batches[0]).toContain(quiet);
  expect(batches.flat()).toHaveLength(201);

  const begun: string[] = [];
  await Promise.all(arrivals.map((id) => db.inWorkspace(id, async () => begun.push(id))));
  expect(begun.indexOf(quiet)).toBeLessThan(100);
});

describe('the embedded database', () => {
  test('syncs each commit to disk', async () => {
    const { dataDir } = await fresh({ embedded: true });
    const pglite = await openDurable(`${dataDir}/database`);
    onTestFinished(() => pglite.close());
    await pglite.exec('create table commits (n integer)');

    const fsync = vi.spyOn(fs, 'fsyncSync');
    syncBuiltinESMExports();
    for (let n = 0; n < 100; n++) await pglite.query('insert into commits values ($1)', [n]);
    expect(fsync.mock.calls.length).toBeGreaterThanOrEqual(100);
  });

  test('says so when its files are damaged', async () => {
    const where = await fresh({ embedded: true });
    fs.writeFileSync(`${where.dataDir}/database/global/pg_control`, 'damaged');
    await expect(openDatabase(where, log)).rejects.toThrow(/Could not open the embedded database.*restore a backup/);
  });

  test('is not swayed by settings in the environment that are meant for a server', async () => {
    const where = await fresh({ embedded: true });
    onTestFinished(() => void vi.unstubAllEnvs());
    const meant = { PGSSLMODE: 'require', PGSSLNEGOTIATION: 'direct', PGREPLICATION: 'true', PGHOST: '/nowhere' };
    for (const [name, value] of Object.entries(meant)) vi.stubEnv(name, value);
    expect((await (await open(where)).store.query('select $1::integer as n', [1])).rows).toEqual([{ n: 1 }]);
  });

  test('lets the process go on while a query runs', async () => {
    const { store } = await open(await fresh({ embedded: true }));
    const slow = store.query('select count(*) from generate_series(1, 1000000)').then(() => 'query');
    expect(await Promise.race([slow, sleep(1, 'timer')])).toBe('timer');
    await slow;
  });

  test('gives each of many queries its own answer, and none to a transaction that fails among them', async () => {
    const db = await open(await fresh({ embedded: true }));
    const keep = (key: string) => db.store.query('insert into secret_key values ($1) returning *', [key]);
    const failing = () =>
      db.transaction(async (tx) => {
        await tx.query('insert into secret_key values ($1)', ['undone']);
        await tx.query('no such $1', ['command']);
      });
    const outcomes = await Promise.all(
      [keep('a'), keep('a'), failing(), keep('b'), db.store.query('begin; select 1 / 0'), keep('c')].map((query) =>
        query.then(
          (result) => result?.rows[0]?.fingerprint,
          (error) => error.code,
        ),
      ),
    );
    expect(outcomes).toEqual(['a', '23505', '42601', 'b', '22012', 'c']);
    const { rows } = await db.store.query('select * from secret_key where length(fingerprint) < 9 order by 1');
    expect(rows.map((row) => row.fingerprint)).toEqual(['a', 'b', 'c']);
  });

  test('keeps out a second opener, and vacuums', async () => {
    const where = await fresh({ embedded: true });
    const db = await open(where);
    await expect(openDatabase(where, log)).rejects.toThrow(/Another Foyer is using/);

    await db.store.query('insert into secret_key select generate_series(1, 100)');
    await db.store.query('delete from secret_key');
    const connection = await db.store.connect();
    await connection.query('reset role');
    await vacuumWornTables(connection).finally(connection.release);
    expect((await db.store.query("select pg_relation_size('secret_key') as size")).rows).toEqual([{ size: 0 }]);
  });

  test('lets go of its write-ahead log as it runs, but not while it is copied', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const { store } = await open(await fresh({ embedded: true }));
    await store.query('reset role');
    await store.confine('');
    const checkpoint = async () => (await store.query('select redo_lsn::text from pg_control_checkpoint()')).rows;
    async function checkpointAfterRound() {
      vi.advanceTimersToNextTimer();
      await new Promise(setImmediate);
      return checkpoint();
    }

    let before = await checkpoint();
    expect(await checkpointAfterRound()).toEqual(before);
    await store.withCopy?.(async () => {
      before = await checkpoint();
      // Each of these ends a segment of 16 MB.
      for (let n = 0; n < 17; n++)
        await store.query("select pg_logical_emit_message(false, 'x', 'x'), pg_switch_wal()");
      expect(await checkpointAfterRound()).toEqual(before);
    });
    expect(await checkpointAfterRound()).not.toEqual(before);
  });
});

describe.runIf(SERVER_URL)('a PostgreSQL server', () => {
  test('is migrated once by processes that start together', async () => {
    const where = await fresh();
    const starts = [1, 2, 3].map(() => openPlatform({ ...where, privateHosts: [] }, systemClock, log));
    const platforms = await Promise.all(starts);
    await Promise.all(platforms.map((platform) => platform.close()));
    expect(new Set(platforms.map(({ vault }) => vault.digest('same'))).size).toBe(1);
  });

  async function ownedBy(attributes: string) {
    const owner = `owner_${crypto.randomUUID().slice(0, 8)}`;
    await onServer(`create role ${owner} login password 'secret' ${attributes}`);
    onTestFinished(() => void onServer(`drop role if exists foyer_as_${owner}, ${owner}`));
    const where = await fresh();
    const url = Object.assign(new URL(where.databaseUrl!), { username: owner, password: 'secret' });
    await onServer(`alter database ${url.pathname.slice(1)} owner to ${owner}`);
    return { ...where, databaseUrl: url.href, privateHosts: [] };
  }

  test.each(['superuser', 'createrole bypassrls', 'createrole', ''])(
    'keeps rows apart for an owner with "%s"',
    async (rights) => {
      const platform = await openPlatform(await ownedBy(rights), systemClock, log);
      onTestFinished(platform.close);
      const values = { slug: 'palm', settings: '{}', applied: '{}' };
      await platform.db.inWorkspace(crypto.randomUUID(), (tx) => tx.insertInto('workspaces').values(values).execute());
      const seen = await platform.db.inWorkspace(crypto.randomUUID(), (tx) =>
        tx.selectFrom('workspaces').selectAll().execute(),
      );
      expect(seen).toEqual([]);
    },
  );

  test('refuses a login that bypasses security and cannot make a role that does not', async () => {
    await expect(openDatabase(await ownedBy('bypassrls'), log)).rejects.toThrow(/can bypass row-level security/);
  });
});

test.runIf(SERVER_URL)('a process that stands still inside a transaction loses its locks', async () => {
  const where = await fresh();
  const [frozen, other] = [await open(where), await open(where)];
  const [locked, thawed] = [gate(), gate()];
  const abandoned = frozen.transaction(async (tx) => {
    await tx.lock('conversation');
    locked.open();
    await thawed.passed;
  });
  await locked.passed;
  await other.transaction((tx) => tx.lock('conversation'));
  thawed.open();
  await expect(abandoned).rejects.toThrow();
  expect((await frozen.store.query('select 1 as alive')).rows).toEqual([{ alive: 1 }]);
});
