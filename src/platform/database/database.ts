import {
  CamelCasePlugin,
  CompiledQuery,
  Kysely,
  PostgresDialect,
  type PostgresPool,
  sql,
  type Transaction,
} from 'kysely';
import { limitPerWorkspace } from '../limit.ts';
import type { Log } from '../log.ts';
import { openSignals, type Signal, type Signals } from '../signals.ts';
import { LOCK_SCHEMA, migrate } from './migrate.ts';
import { provideRole } from './role.ts';
import { openServer } from './server.ts';
import type { Queryable, Store } from './store.ts';
import type { Tables } from './tables.ts';

/** A transaction in no workspace: it sees no tenant's rows. */
export interface SharedTx extends Transaction<Tables>, Queryable {
  /** Waits for any other transaction that holds this name. */
  lock(name: string): Promise<void>;
  onCommit(action: () => void): void;
  enter(workspaceId: string): Promise<Tx>;
}

/** A transaction that sees one workspace's rows and no others, whatever its queries ask for. */
export interface Tx extends SharedTx {
  workspaceId: string;
  /** Published if the transaction commits. */
  signal(topic: Signal['topic'], id?: string): void;
}

/** Runs work in a transaction of a workspace that has been chosen already. */
export type InWorkspace = <Result>(work: (tx: Tx) => Promise<Result>) => Promise<Result>;

/** Inside a transaction use only that transaction: the embedded database has a single connection. */
export interface Database {
  inWorkspace<Result>(workspaceId: string, work: (tx: Tx) => Promise<Result>): Promise<Result>;
  transaction<Result>(work: (tx: SharedTx) => Promise<Result>): Promise<Result>;
  /** For single statements on the tables outside row-level security. */
  shared: Kysely<Tables>;
  signals: Signals;
  store: Store;
  close(): Promise<void>;
}

/** Half of the connections, so that a busy workspace cannot fill the line for them. */
const TRANSACTIONS_PER_WORKSPACE = 5;

interface Where {
  dataDir: string;
  databaseUrl?: string;
}

/** As it is: not migrated, and with all the rights of its login. */
export async function openStore({ dataDir, databaseUrl }: Where, log: Log): Promise<Store> {
  return databaseUrl ? openServer(databaseUrl, log) : (await import('./embedded.ts')).openEmbedded(dataDir, log);
}

export async function openDatabase(where: Where, log: Log): Promise<Database> {
  const store = await openStore(where, log);
  await prepare(store).catch(async (error) => {
    await store.close();
    throw error;
  });

  const signals = await openSignals(store, log);
  const shared = new Kysely<Tables>({
    dialect: new PostgresDialect({ pool: { connect: store.connect, end: store.close } as PostgresPool }),
    plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
  });

  const withinShare = limitPerWorkspace(TRANSACTIONS_PER_WORKSPACE);

  async function transaction<Result>(work: (tx: SharedTx) => Promise<Result>): Promise<Result> {
    const actions: (() => void)[] = [];
    const result = await shared.transaction().execute((plain) => work(equip(plain, actions, signals)));
    for (const action of actions) action();
    return result;
  }

  return {
    inWorkspace: (workspaceId, work) =>
      withinShare(workspaceId, () => transaction(async (tx) => work(await tx.enter(workspaceId)))),
    transaction,
    shared,
    signals,
    store,
    async close() {
      await signals.flush();
      await store.close();
    },
  };
}

async function prepare(store: Store): Promise<void> {
  const connection = await store.connect();
  let role: string;
  try {
    await connection.query(`begin; ${LOCK_SCHEMA}`);
    await migrate(connection);
    role = await provideRole(connection);
    await connection.query('commit');
  } finally {
    connection.release();
  }
  await store.confine(`set role ${role}; set search_path = foyer; set timezone = 'UTC'; set jit = off`);
}

function equip(plain: Transaction<Tables>, actions: (() => void)[], signals: Signals): SharedTx {
  const tx: SharedTx = Object.assign(plain, {
    query: (text: string, values: readonly unknown[]) =>
      plain.executeQuery<Record<string, unknown>>(CompiledQuery.raw(text, [...values])),
    async lock(name: string) {
      await sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`.execute(plain);
    },
    onCommit(action: () => void) {
      actions.push(action);
    },
    async enter(workspaceId: string) {
      await sql`select set_config('foyer.workspace', ${workspaceId}, true)`.execute(plain);
      const signal: Tx['signal'] = (topic, id) => tx.onCommit(() => signals.publish({ topic, workspaceId, id }));
      return Object.assign(tx, { workspaceId, signal });
    },
  });
  return tx;
}
