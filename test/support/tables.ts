import { CompiledQuery } from 'kysely';
import type { Database } from '../../src/platform/database/database.ts';

/** Every table's rows as JSON text, as each of these workspaces sees them. It shares no code with what it checks. */
export async function everyRow(db: Database, workspaceIds: string[]) {
  const { rows: tables } = await db.store.query(
    "select tablename from pg_tables where schemaname = 'foyer' and tablename <> 'migrations'",
  );
  const found: Record<string, string[]> = {};
  for (const table of tables.map(({ tablename }) => String(tablename))) {
    const query = CompiledQuery.raw(`select to_jsonb(t.*)::text as row from ${table} t`);
    found[table] = [];
    for (const id of workspaceIds) {
      const { rows } = await db.inWorkspace(id, (tx) => tx.executeQuery<any>(query));
      found[table].push(...rows.map(({ row }) => row).sort());
    }
  }
  return found;
}
