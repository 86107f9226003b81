import type { Connection } from './store.ts';

/** The embedded database has no autovacuum, so this applies its rule: a table is due once a tenth of it has changed. */
export async function vacuumWornTables(connection: Connection): Promise<void> {
  await connection.query('select pg_stat_force_next_flush()');
  const { rows } = await connection.query(`
    select relid::regclass::text as name from pg_stat_user_tables
    where greatest(n_dead_tup, n_mod_since_analyze) > 50 + n_live_tup / 10`);
  for (const { name } of rows) await connection.query(`vacuum (analyze) ${name}`);
}

const MOST_LOG_BYTES = 256 * 2 ** 20;

/** It has no checkpointer either. Without one its log grows for as long as it runs, and a crash replays all of it. */
export async function checkpointIfDue(connection: Connection): Promise<void> {
  const { rows } = await connection.query(
    `select redo_lsn from pg_control_checkpoint() where pg_current_wal_lsn() - redo_lsn > ${MOST_LOG_BYTES}`,
  );
  if (rows.length > 0) await connection.query('checkpoint');
}
