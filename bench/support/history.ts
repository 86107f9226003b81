import { readFileSync } from 'node:fs';
import { WorkspaceFile } from '../../src/contract/workspace-file.ts';
import { createAccount } from '../../src/domain/accounts/accounts.ts';
import { hashPassword } from '../../src/domain/accounts/sessions.ts';
import { termsOf } from '../../src/domain/conversations/messages.ts';
import { listMembers } from '../../src/domain/members/members.ts';
import { joinAccount } from '../../src/domain/members/memberships.ts';
import { applyWorkspaceFile } from '../../src/domain/workspaces/apply.ts';
import { tidy } from '../../src/pipeline/sweep.ts';
import { openStore } from '../../src/platform/database/database.ts';
import type { Connection } from '../../src/platform/database/store.ts';
import { createLog } from '../../src/platform/log.ts';
import { PASSWORD } from '../../test/support/api.ts';
import { seededRandom } from '../../test/support/random.ts';
import { type Bench, type Installation, OWNER, type Server, workspace } from './bench.ts';
import { createProse } from './prose.ts';
import { shown } from './table.ts';
import { times } from './timing.ts';

export const SIZES = [100_000, 1_000_000];
export const columnOf = (messages: number) => `${shown(messages)} messages`;
/** The most recently active customer, whose conversation holds a hundredth of all messages. */
export const TALKATIVE = '971500000001';

const FILL = readFileSync(new URL('history.sql', import.meta.url), 'utf8');
/** So many messages share each text. */
const REPEATS = 20;

/** Most conversations are short and a few very long: half have up to 10 messages, and the mean is about 20. */
function chatsOf(messages: number) {
  const [random, prose] = [seededRandom(3), createProse()];
  const normal = () => Math.sqrt(-2 * Math.log(random.next())) * Math.cos(2 * Math.PI * random.next());
  const chats: object[] = [];
  for (let [n, left] = [1, messages]; left > 0; n++) {
    const mode = n === 2 ? 'member' : n % 100 === 4 ? 'practice' : 'customer';
    const length = Math.min(left, n <= 2 ? messages / 100 : 2 * Math.ceil(5 * Math.exp(1.1 * normal())));
    chats.push({ n, mode, messages: length, surname: prose.word(n, 100 + (n % 5000)) });
    left -= length;
  }
  return chats;
}

/** By fours: a reply in English, one in Arabic, and a shorter question in each. */
function textsOf(messages: number) {
  const [random, { write }] = [seededRandom(4), createProse()];
  return times(messages / REPEATS, (number) => {
    const text = write(number, number % 4 < 2 ? random.between(10, 45) : random.between(1, 15));
    return { number, text, terms: termsOf(text) };
  });
}

async function fill(connection: Connection, workspaceId: string, messages: number) {
  const load = (table: string, columns: string, rows: object[]) =>
    connection.query(
      `create temp table ${table} as select * from json_to_recordset($1::text::json) as t (${columns})`,
      [JSON.stringify(rows)],
    );
  await connection.query(`set foyer.workspace = '${workspaceId}'; set work_mem = '128MB'; select setseed(0)`);
  await load('chats', 'n integer, mode text, messages integer, surname text', chatsOf(messages));
  await load('texts', 'number integer, text text, terms text[]', textsOf(messages));
  await connection.query('create index on texts (number); analyze texts');
  await connection.query(FILL);
  await connection.query('analyze');
}

async function asOwner({ settings }: Installation, work: (connection: Connection) => Promise<unknown>) {
  const database = await openStore(settings, createLog('error'));
  const connection = await database.connect();
  await connection.query('set search_path = foyer; set jit = off');
  await work(connection).finally(connection.release);
  await database.close();
}

/** It has staff too, and an agent that nobody has written to: finding nothing can take longest. */
function business(bench: Bench) {
  const { number, file } = workspace(bench.world, 'bench');
  const staff = times(5, (n) => ({ email: `staff${n}@example.com`, role: 'staff', apiKey: crypto.randomUUID() }));
  const agents = { ...file.agents, unused: file.agents.desk };
  return { number, file: { ...file, agents, members: [...file.members, ...staff] } };
}

async function store(bench: Bench, messages: number) {
  const installation = await bench.install(bench.database, [business(bench)]);
  const hash = await hashPassword(PASSWORD);
  const workspaceId = await installation.inside(({ db, vault }) =>
    db.transaction(async (shared) => {
      const applied = await applyWorkspaceFile(shared, vault, 'command line', WorkspaceFile.parse(installation.file));
      const tx = await shared.enter(applied.workspaceId);
      const account = await createAccount(tx, { email: OWNER, name: 'Ana', ownsServer: true }, hash);
      await joinAccount(tx, (await listMembers(tx)).find(({ email }) => email === OWNER)!.id, account);
      return applied.workspaceId;
    }),
  );

  await asOwner(installation, (connection) => fill(connection, workspaceId, messages));
  // A server that had stored all this would have done its housekeeping too.
  await installation.inside(tidy);
  await asOwner(installation, async (connection) => {
    for (const chore of ['vacuum full conversations', 'vacuum analyze', 'checkpoint']) await connection.query(chore);
  });
  return { ...installation, workspaceId };
}

/** An installation with so many messages, made once for all sections. */
export async function history(bench: Bench, messages: number) {
  if (!bench.histories.has(messages)) bench.histories.set(messages, await store(bench, messages));
  return bench.histories.get(messages) as Installation & { workspaceId: string };
}

export async function atEachSize(bench: Bench, measure: (server: Server, messages: number) => Promise<void>) {
  for (const messages of SIZES) {
    const server = await (await history(bench, messages)).serve();
    await measure(server, messages);
    await server.stop();
  }
}
