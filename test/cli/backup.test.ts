import { randomBytes, randomUUID } from 'node:crypto';
import { createWriteStream, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import files from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { Writable } from 'node:stream';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { backup, restore } from '../../src/cli/backup.ts';
import { leaveControlFile } from '../../src/cli/control-file.ts';
import { requireDatabase } from '../../src/cli/database.ts';
import { startServer } from '../../src/cli/server.ts';
import { readSettings } from '../../src/cli/settings.ts';
import { audit } from '../../src/domain/audit/audit.ts';
import { writeBackup } from '../../src/domain/backup/backup.ts';
import { countRows, openBackup } from '../../src/domain/backup/format.ts';
import { backUpWhileServing } from '../../src/domain/backup/serving.ts';
import { storeFile } from '../../src/domain/files/files.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { openDatabase } from '../../src/platform/database/database.ts';
import { createLog } from '../../src/platform/log.ts';
import { openPlatform } from '../../src/platform/platform.ts';
import { addSignedInMember } from '../support/api.ts';
import { freshDatabase, onServer, SERVER_URL } from '../support/database.ts';
import { useFoyer } from '../support/foyer.ts';
import { listen } from '../support/http.ts';
import { openAgency } from '../support/leads.ts';
import { launch } from '../support/program.ts';
import { everyRow } from '../support/tables.ts';
import { newPhone } from '../support/workspace.ts';

const KEY = 'the-key-of-the-first-server';
const AWKWARD = 'مرحباً 👋 "a", (b) \\ \\n {c} NULL\n\u2028 end';
const foyer = useFoyer({ env: { FOYER_SECRET_KEY: KEY } });
const log = createLog('silent');
const printed: string[] = [];
vi.spyOn(console, 'log').mockImplementation((line) => printed.push(line));
const pathOf = (name) => `${foyer.settings.dataDir}/${name}`;

async function emptyServer(embedded: boolean) {
  const { dataDir, databaseUrl, remove } = await freshDatabase({ embedded });
  const env = { PORT: '0', FOYER_PRIVATE_HOSTS: '127.0.0.1', FOYER_SECRET_KEY: KEY };
  return { ...readSettings({ ...env, FOYER_DATA: dataDir, DATABASE_URL: databaseUrl }), remove };
}

/** Its login owns the database and nothing more, so forced row-level security binds the restore itself. */
async function emptyServerOfPlainLogin() {
  const server = await emptyServer(false);
  const url = new URL(server.databaseUrl!);
  [url.username, url.password] = [`foyer_${randomUUID().slice(0, 8)}`, 'plain'];
  await onServer(`create role ${url.username} login password 'plain'`);
  await onServer(`alter database ${url.pathname.slice(1)} owner to ${url.username}`);
  const remove = () => server.remove().then(() => onServer(`drop role ${url.username}`));
  return { ...server, databaseUrl: url.href, remove };
}

let agency: Awaited<ReturnType<typeof openAgency>>;
let ids: string[];
let original: Record<string, string[]>;

beforeAll(async () => {
  agency = await openAgency(foyer, { knowledge: [{ key: 'fees', title: 'Fees', text: AWKWARD }] });
  const other = await foyer.workspace();
  ids = [agency.id, other.id];
  await addSignedInMember(foyer, agency);
  for (const desk of [agency, other]) await desk.say(newPhone(), AWKWARD);
  const { lead, apply, conversationId } = await agency.customer();
  await lead({ name: 'Omar', note: AWKWARD });
  await apply({ role: 'Broker' });
  const video = { mimeType: 'video/mp4', name: 'tour.mp4', bytes: randomBytes(300_000) };
  await agency.inWorkspace((tx) => storeFile(tx, { conversationId, ...video }));
  await agency.rows(
    "insert into audit_log (actor, action, subject, detail) select 'a', 'b.c', n, 'null' from generate_series(1, 50) n",
  );
  await vi.waitFor(() => expect([agency.texts().length, other.texts().length]).toEqual([1, 1]), 20_000);

  // From here on it only serves, so that its tables hold still.
  foyer.settings.role = 'http';
  await foyer.restart();
  await agency.say(newPhone(), 'Is anyone there?');
  original = await everyRow(foyer.services.db, ids);
  await backup(foyer.settings, pathOf('first'));
});

async function rowsIn(settings) {
  const db = await openDatabase(settings, log);
  return everyRow(db, ids).finally(db.close);
}

test('a backup is for its owner only, and says that the key is not in it', () => {
  expect(printed.join('\n')).toMatch(/Workspaces: 2\. Messages: 5\.\nThe secret key is not in this backup/);
  expect(statSync(pathOf('first')).mode & 0o777).toBe(0o600);
  const text = gunzipSync(readFileSync(pathOf('first'))).toString();
  for (const secret of [KEY, agency.number.settings.accessToken]) expect(text).not.toContain(secret);
});

test('every table arrives in the embedded database and in PostgreSQL, where waiting work resumes', async () => {
  let last = await emptyServer(true);
  onTestFinished(last.remove);
  await restore(last, pathOf('first'));
  expect(await rowsIn(last)).toEqual(original);

  if (SERVER_URL) {
    await backup(last, pathOf('second'));
    last = await emptyServerOfPlainLogin();
    onTestFinished(last.remove);
    await restore(last, pathOf('second'));
    expect(await rowsIn(last)).toEqual(original);
  }

  const platform = await openPlatform(last, { now: () => Date.now() + 2 * MINUTE }, log);
  const server = await startServer(platform, last, []);
  onTestFinished(() => server.stop().then(platform.close));
  await expect.poll(() => agency.number.sends).toHaveLength(2);
  for (const id of ids) await platform.db.inWorkspace(id, (tx) => audit(tx, 'a', 'counter.continued', ''));
  const erasing = platform.db.inWorkspace(agency.id, (tx) => tx.deleteFrom('auditLog').execute());
  await expect(erasing).rejects.toThrow('append-only');
});

test('a backup overwrites nothing, and is never of a database that it has just made', async () => {
  await expect(backup(foyer.settings, pathOf('first'))).rejects.toThrow('exists already');
  await expect(backup(foyer.settings, pathOf('missing/file'))).rejects.toThrow('there is no such folder');
  const mistyped = { ...foyer.settings, dataDir: pathOf('typo'), databaseUrl: undefined };
  await expect(backup(mistyped, pathOf('third'))).rejects.toThrow('Foyer has never run on');
  expect(readdirSync(pathOf('')).filter((name) => /third|typo/.test(name))).toEqual([]);
});

test('a backup names the key file only if it holds the key in use', async () => {
  const noticeWith = async (key) => {
    writeFileSync(pathOf('secret.key'), key);
    await backup(foyer.settings, pathOf(randomUUID()));
    return printed.at(-1)!;
  };
  expect(await noticeWith('left-by-a-first-start')).toContain('Keep a copy of FOYER_SECRET_KEY');
  expect(await noticeWith(KEY)).toContain(`Keep a copy of ${pathOf('secret.key')}`);
});

test('a backup that is interrupted leaves no part of itself', async () => {
  const silent = await listen((request, _bytes, response) => void (request.method === 'GET' && response.end('foyer')));
  const { dataDir, remove } = await freshDatabase();
  onTestFinished(() => silent.close().then(remove));
  await leaveControlFile(dataDir, { url: silent.url, token: 'any' });
  const run = launch(['backup', `${dataDir}/nightly`], { FOYER_DATA: dataDir });
  const parts = () => readdirSync(dataDir).filter((name) => name.startsWith('nightly'));
  await expect.poll(parts).toHaveLength(1);
  run.child.kill('SIGTERM');
  await run.ended;
  expect(parts()).toEqual([]);
});

test('a backup that breaks off leaves the database in service', async () => {
  const full = new Writable({ write: (_bytes, _encoding, done) => done(new Error('The disk is full')) });
  await expect(backUpWhileServing(foyer.services.db.store, 0, full)).rejects.toThrow('The disk is full');
  await agency.say(newPhone(), 'Still there?');
});

test.runIf(SERVER_URL)('what arrives during a backup is not in it', async () => {
  const { store } = foyer.services.db;
  const before = (await everyRow(foyer.services.db, ids)).messages!.length;
  const connection = await store.connect();
  async function query(text, values) {
    if (/declare.*"messages"/.test(text)) await agency.say(newPhone(), 'Meanwhile');
    return connection.query(text, values);
  }
  await writeBackup(
    { ...store, connect: async () => ({ ...connection, query }) },
    0,
    createWriteStream(pathOf('busy')),
  );
  expect((await countRows(await openBackup(pathOf('busy')))).get('messages')).toBe(before);
  expect(await agency.transcript()).toContain('person: Meanwhile');
});

test.skipIf(SERVER_URL)(
  'the embedded database takes messages all through a backup, which is of one moment',
  async () => {
    const chunks: Buffer[] = [];
    const say = () => agency.say(newPhone(), 'Meanwhile');
    // It takes nothing until a webhook has been acknowledged.
    const waiting = new Writable({
      write: (bytes, _encoding, done) => say().then(() => done(void chunks.push(bytes)), done),
    });
    const before = (await everyRow(foyer.services.db, ids)).messages!.length;

    let running = true;
    const backingUp = backUpWhileServing(foyer.services.db.store, 0, waiting).finally(() => (running = false));
    for (let said = 0; running && said < 30; said++) await say();
    await backingUp;

    writeFileSync(pathOf('busy'), Buffer.concat(chunks));
    const rows = await countRows(await openBackup(pathOf('busy')));
    const after = await everyRow(foyer.services.db, ids);
    expect(rows.get('messages')).toBeGreaterThanOrEqual(before);
    expect(rows.get('messages')).toBeLessThan(after.messages!.length);
    // Each message came with its receipt, in one transaction.
    expect(rows.get('messages')! - rows.get('receipts')!).toBe(after.messages!.length - after.receipts!.length);
    expect(readdirSync(pathOf('copies'))).toEqual([]);
  },
);

test.skipIf(SERVER_URL)('the embedded database is not copied onto a disk that is nearly full', async () => {
  const statfs = vi.spyOn(files, 'statfs').mockResolvedValue({ bavail: 1000, bsize: 4096 } as never);
  syncBuiltinESMExports();
  onTestFinished(() => {
    statfs.mockRestore();
    syncBuiltinESMExports();
  });
  await expect(backup(foyer.settings, pathOf('cramped'))).rejects.toThrow(/needs \d+ MB free/);
  expect(existsSync(pathOf('cramped'))).toBe(false);
});

test.runIf(SERVER_URL)('a login that may not write in the database is told so', async () => {
  const server = await emptyServerOfPlainLogin();
  onTestFinished(server.remove);
  await onServer(`alter database ${new URL(server.databaseUrl).pathname.slice(1)} owner to current_user`);
  await expect(restore(server, pathOf('first'))).rejects.toThrow('must own the database');
  await expect(openDatabase(server, log)).rejects.toThrow('must own the database');
});

describe('a restore that is refused changes nothing', () => {
  let target: Awaited<ReturnType<typeof emptyServer>>;
  beforeAll(async () => {
    target = await emptyServer(!SERVER_URL);
  });
  afterAll(() => target.remove());

  const edited = (edit) => (bytes) => gzipSync(edit(gunzipSync(bytes).toString()));
  test.each([
    ['half a file', (bytes) => bytes.subarray(0, bytes.length / 2), 'cut short'],
    ['a file that lacks one byte', (bytes) => bytes.subarray(0, -1), 'cut short'],
    ['a file without its end mark', edited((text) => text.replace(/"end"\n$/, '')), 'cut short'],
    ['a wrong checksum', (bytes) => bytes.fill(7, bytes.length - 8, bytes.length - 4), 'damaged'],
    ['a newer format', edited((text) => text.replace('"foyerBackup":1', '"foyerBackup":2')), 'newer Foyer'],
    ['a newer schema', edited((text) => text.replace('"migrations":[', '"migrations":["9999.sql",')), 'newer Foyer'],
    ['another kind of file', () => 'slug: palm', 'not a Foyer backup'],
  ])('%s', async (_, spoil, cause) => {
    writeFileSync(pathOf('spoilt'), spoil(readFileSync(pathOf('first'))));
    await expect(restore(target, pathOf('spoilt'))).rejects.toThrow(cause);
  });

  test('a wrong key, or none', async () => {
    const withKey = (secretKey) => restore({ ...target, secretKey }, pathOf('first'));
    await expect(withKey(`${KEY}!`)).rejects.toThrow('FOYER_SECRET_KEY is not the key');
    await expect(withKey(undefined)).rejects.toThrow('The secret key is not in this backup');
    expect(existsSync(`${target.dataDir}/secret.key`)).toBe(false);
  });

  test('a database that Foyer has open, or that holds a workspace', async () => {
    if (SERVER_URL) await expect(requireDatabase(target)).rejects.toThrow('never run');
    const started = await openPlatform({ ...target, secretKey: 'the-key-of-a-first-start' }, foyer.clock, log);
    await expect(restore(target, pathOf('first')).finally(started.close)).rejects.toThrow(/Stop it/);

    await vi.waitFor(() => restore(target, pathOf('first')), 20_000);
    await expect(restore(target, pathOf('first'))).rejects.toThrow('already has a workspace');
    expect(await rowsIn(target)).toEqual(original);
  });
});
