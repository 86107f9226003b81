import type { Result } from './store.ts';

/** Names are as the database has them, and need `quoted` in a statement. */
export interface Table {
  name: string;
  /** Under row-level security, so its rows are reached one workspace at a time. */
  isolated: boolean;
  columns: { name: string; type: string; computed: boolean; counted: boolean }[];
  references: { table: string; column: string; cascades: boolean }[];
}

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

const CATALOGUE = `
  select c.relname as name, c.relrowsecurity as isolated,
    (select jsonb_agg(jsonb_build_object('name', attname, 'type', atttypid::regtype::text,
        'computed', attgenerated <> '', 'counted', attidentity <> '') order by attnum)
      from pg_attribute where attrelid = c.oid and attnum > 0 and not attisdropped) as columns,
    (select coalesce(jsonb_agg(jsonb_build_object('table', target.relname, 'column', a.attname,
        'cascades', k.confdeltype = 'c') order by k.conname), '[]')
      from pg_constraint k join pg_class target on target.oid = k.confrelid
        join pg_attribute a on a.attrelid = c.oid and a.attnum = k.conkey[1]
      where k.conrelid = c.oid and k.contype = 'f') as "references"
  from pg_class c
  where c.relnamespace = 'foyer'::regnamespace and c.relkind = 'r' and c.relname <> 'migrations'
  order by c.relname`;

/** Every table of Foyer's, each after those that it refers to. Work that must miss none goes by this. */
export async function listTables(on: { query(text: string): Promise<Pick<Result, 'rows'>> }): Promise<Table[]> {
  const left = new Map((await on.query(CATALOGUE)).rows.map((row) => [row.name, row as unknown as Table]));
  const ordered: Table[] = [];
  while (left.size > 0) {
    const next = [...left.values()].find(({ references }) => !references.some(({ table }) => left.has(table)));
    if (!next) throw new Error(`Some of these tables refer to each other in a circle: ${[...left.keys()].join(', ')}`);
    left.delete(next.name);
    ordered.push(next);
  }
  return ordered;
}
