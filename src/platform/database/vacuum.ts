import type { Connection } from './store.ts';

/** The embedded database has no autovacuum, so this applies its rule: a table is due once a tenth of it has changed. */
export async function vacuumWornTables(connection: Connection): Promise<void> {
  await connection.query('select pg_stat_force_next_flush()');
  const { rows } = await connection.query(`
    select relid::regclass::text as name from pg_stat_user_tables
    where greatest(n_dead_tup, n_mod_since_analyze) > 50 + n_live_tup / 10`);
  for (const { name } of rows) await connection.query(`vacuum (analyze) ${name}`);
}
