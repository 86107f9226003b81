import pg from 'pg';
import { SECOND } from '../clock.ts';
import { Refusal } from '../errors.ts';
import type { Log } from '../log.ts';
import { repeating } from '../repeating.ts';
import { queryThrough, types } from './client.ts';
import { type Connection, queryOn, type Store } from './store.ts';

const CHANNEL = 'foyer';
/** A process that freezes, or is cut off, inside a transaction must lose its locks as it does its leases. */
const END_ABANDONED_TRANSACTIONS = "set idle_in_transaction_session_timeout = '10s'";

/** A PostgreSQL server, which several processes may share. */
export async function openServer(connectionString: string, log: Log): Promise<Store> {
  const config = { connectionString, types, application_name: 'foyer', connectionTimeoutMillis: 10 * SECOND };
  const report = (err: unknown) => log.warn({ err }, 'lost a database connection');

  const pool = new pg.Pool({ ...config, max: 10, idleTimeoutMillis: 600 * SECOND, keepAlive: true });
  pool.on('error', () => {}).on('connect', (client) => client.on('error', report));
  const confined = new WeakSet<pg.PoolClient>();
  let confinement: string | undefined;

  async function connect(): Promise<Connection> {
    const client = await pool.connect();
    if (confinement && !confined.has(client)) {
      await client.query(confinement).catch((error) => {
        client.release(true);
        throw error;
      });
      confined.add(client);
    }
    return { query: queryThrough(client), release: () => client.release() };
  }

  const query = queryOn(connect);
  await query('select').catch(async (error) => {
    await pool.end();
    throw new Refusal(`Could not connect to the database in DATABASE_URL: ${error.message || error.code}`);
  });

  let listener: pg.Client | undefined;
  let onNotice: (payload: string) => void;
  async function listen(): Promise<void> {
    if (listener || !onNotice) return;
    const client = new pg.Client({ ...config, keepAlive: true });
    client.on('error', report).on('notification', ({ payload }) => payload && onNotice(payload));
    client.on('end', () => (listener = undefined));
    await client.connect();
    await client.query(`listen ${CHANNEL}`);
    listener = client;
  }
  const relistening = repeating(SECOND, report, listen);

  return {
    connect,
    query,
    async confine(statements) {
      confinement = `${statements}; ${END_ABANDONED_TRANSACTIONS}`;
    },
    peers: {
      async notify(payload) {
        await query('select pg_notify($1, $2)', [CHANNEL, payload]);
      },
      async listen(handler) {
        onNotice = handler;
        await listen();
      },
    },
    async close() {
      await relistening.stop();
      await Promise.all([listener?.end(), pool.end()]);
    },
  };
}
