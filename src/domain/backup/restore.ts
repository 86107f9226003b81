import { listTables, quoted, type Table } from '../../platform/database/catalogue.ts';
import { isMigrated, knownMigrations, LOCK_SCHEMA, migrate } from '../../platform/database/migrate.ts';
import type { Connection, Store } from '../../platform/database/store.ts';
import { Refusal } from '../../platform/errors.ts';
import { enter } from './backup.ts';
import { type Backup, type Batch, madeByNewer } from './format.ts';

/**
 * Restores all or nothing. The tables are made as they were when the backup was, and the next start migrates them.
 * The store must not be confined, as only the tables' owner can hold back their triggers.
 */
export async function restoreBackup(store: Store, { header, batches }: Backup): Promise<void> {
  const known = await knownMigrations();
  if (header.migrations.some((name) => !known.includes(name))) throw madeByNewer();

  const connection = await store.connect();
  try {
    await connection.query(`begin; ${LOCK_SCHEMA}`);
    await refuseIfInUse(connection);
    await connection.query('drop schema if exists foyer cascade');
    await migrate(connection, header.migrations);
    const tables = await listTables(connection);

    // What triggers once wrote, such as tallies, is in the backup already.
    await switchTriggers(connection, tables, 'disable');
    for await (const batch of batches) await insert(connection, tables, batch);
    await switchTriggers(connection, tables, 'enable');
    await connection.query(`analyze ${tables.map(qualified).join(', ')}`);
    await connection.query('commit');
  } catch (error) {
    await connection.query('rollback').catch(() => {});
    throw error;
  } finally {
    connection.release();
  }
}

const qualified = ({ name }: Table): string => `foyer.${quoted(name)}`;

/** A database on which Foyer has only been started counts as empty. */
async function refuseIfInUse(connection: Connection): Promise<void> {
  const finds = async (text: string) => (await connection.query(text)).rows.length > 0;
  const holdings = 'select 1 from foyer.directory union all select 1 from foyer.accounts limit 1';
  if ((await isMigrated(connection)) && (await finds(holdings))) {
    const mend = 'Set FOYER_DATA to a new folder, or DATABASE_URL to a new database.';
    throw new Refusal(`This database already has a workspace or an account. ${mend}`, 'conflict');
  }
  const others = `select 1 from pg_stat_activity
    where datname = current_database() and application_name = 'foyer' and pid <> pg_backend_pid()`;
  if (await finds(others)) throw new Refusal('Foyer is running on this database. Stop it first.', 'conflict');
}

async function switchTriggers(connection: Connection, tables: Table[], to: 'enable' | 'disable'): Promise<void> {
  await connection.query(tables.map((table) => `alter table ${qualified(table)} ${to} trigger user`).join(';'));
}

async function insert(connection: Connection, tables: Table[], batch: Batch): Promise<void> {
  const table = tables.find(({ name }) => name === batch.table);
  if (!table) throw new Refusal(`This backup has a table that Foyer does not know: ${batch.table}.`);
  const columns = table.columns.filter(({ computed }) => !computed).map(({ name }) => quoted(name));

  await enter(connection, batch.workspaceId);
  // With `offset 0` each row is parsed once, and not once for each column.
  await connection.query(
    `insert into ${qualified(table)} (${columns}) overriding system value
    select ${columns.map((column) => `(parsed).${column}`)}
    from (select value::${qualified(table)} as parsed from json_array_elements_text($1::text::json) offset 0) batch`,
    [JSON.stringify(batch.rows)],
  );
  for (const { name } of table.columns.filter(({ counted }) => counted)) {
    // Row-level security hides the other workspaces' numbers, so the counter only ever moves up.
    await connection.query(
      `select setval(counter, greatest(pg_sequence_last_value(counter), (select max(${quoted(name)}) from ${qualified(table)})))
      from cast(pg_get_serial_sequence($1, $2) as regclass) counter`,
      [qualified(table), name],
    );
  }
}
