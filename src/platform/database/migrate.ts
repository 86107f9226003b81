import { readdir, readFile } from 'node:fs/promises';
import { Refusal } from '../errors.ts';
import type { Connection } from './store.ts';

const FOLDER = new URL('../../../migrations/', import.meta.url);
const OLDEST_SERVER = 150_000;

export const LOCK_SCHEMA = "select pg_advisory_xact_lock(hashtext('foyer migrations'))";

export const knownMigrations = async (): Promise<string[]> =>
  (await readdir(FOLDER)).filter((name) => name.endsWith('.sql')).sort();

export async function isMigrated(on: Pick<Connection, 'query'>): Promise<boolean> {
  return (await on.query("select 1 where to_regclass('foyer.migrations') is not null")).rows.length > 0;
}

/** Applies what is missing. The caller holds a transaction and the lock, so it all happens once or not at all. */
export async function migrate(connection: Connection, only?: string[]): Promise<void> {
  const { rows } = await connection.query(`
    select current_setting('server_version_num')::int as version,
      has_database_privilege(current_database(), 'create') as creates,
      format('alter database %I owner to %I', current_database(), current_user) as mend`);
  const [server] = rows;
  if (Number(server?.version) < OLDEST_SERVER) throw new Refusal('Foyer needs PostgreSQL 15 or later.');
  if (!server?.creates) {
    throw new Refusal(`The login in DATABASE_URL must own the database. As an administrator, run: ${server?.mend}`);
  }

  await connection.query(`
    create schema if not exists foyer;
    set local search_path = foyer;
    create table if not exists migrations (name text primary key, applied_at timestamptz not null default now())`);
  const known = await knownMigrations();
  const applied = (await connection.query('select name from migrations')).rows.map((row) => String(row.name));

  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new Refusal(`This database was written by a newer Foyer (it has ${unknown}). Upgrade Foyer to open it.`);
  }
  for (const name of (only ?? known).filter((name) => !applied.includes(name))) {
    await connection.query(await readFile(new URL(name, FOLDER), 'utf8'));
    await connection.query('insert into migrations (name) values ($1)', [name]);
  }
}
