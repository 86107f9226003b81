import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { useFoyer } from '../support/foyer.ts';
import { newPhone } from '../support/workspace.ts';

const foyer = useFoyer();

/** Every other table is a tenant's. */
const ACCOUNTS = ['accounts', 'credentials', 'sessions', 'verifications', 'links'];
const SHARED = ['directory', 'migrations', 'secret_key', ...ACCOUNTS];

async function tenantTables() {
  const { rows } = await foyer.services.db.store.query(`
    select relname as name, relrowsecurity and relforcerowsecurity as forced,
      array(select pg_get_expr(polqual, polrelid) from pg_policy where polrelid = c.oid) as policies
    from pg_class c where relnamespace = 'foyer'::regnamespace and relkind in ('r', 'p', 'v', 'm')`);
  return rows.filter(({ name }) => !SHARED.includes(String(name)));
}

test('every tenant table has the policy, forced', async () => {
  const tables = await tenantTables();
  expect(tables.length).toBeGreaterThan(10);
  for (const table of tables) {
    const column = table.name === 'workspaces' ? 'id' : 'workspace_id';
    expect(table).toEqual({
      name: table.name,
      forced: true,
      policies: [`(${column} = ( SELECT current_workspace() AS current_workspace))`],
    });
  }
});

test('no extension is needed, so none can be missing at an upgrade', async () => {
  expect((await foyer.services.db.store.query('select extname from pg_extension')).rows).toEqual([
    { extname: 'plpgsql' },
  ]);
});

test('no function runs with more rights than its caller', async () => {
  const definers = "select proname from pg_proc where pronamespace = 'foyer'::regnamespace and prosecdef";
  expect((await foyer.services.db.store.query(definers)).rows).toEqual([]);
});

test("a query that forgets its filter sees one workspace's rows, or none", async () => {
  const [ours, theirs] = [await foyer.workspace(), await foyer.workspace()];
  const phone = newPhone();
  await Promise.all([ours.ask(phone, 'Ours'), theirs.ask(phone, 'Theirs')]);
  expect(await ours.transcript()).toEqual(['person: Ours', 'agent: You said: Ours']);
  for (const { name } of await tenantTables()) {
    expect(JSON.stringify(await ours.rows(`select * from ${name}`)), String(name)).not.toContain(theirs.id);
    expect((await sql.raw(`select from ${name}`).execute(foyer.services.db.shared)).rows, String(name)).toEqual([]);
  }
});

test('a row cannot be written into another workspace', async () => {
  const [ours, theirs] = [await foyer.workspace(), await foyer.workspace()];
  await expect(ours.rows('insert into people (workspace_id) values ($1)', theirs.id)).rejects.toThrow(
    /row-level security/,
  );
  await expect(ours.rows('alter table people disable row level security')).rejects.toThrow(/must be owner/);
});

test('versions and the audit log cannot be changed, and go with their workspace', async () => {
  const desk = await foyer.workspace();
  await desk.ask(newPhone(), 'Hello');
  await desk.idle();
  for (const change of [
    "update versions set config = '{}'",
    "update audit_log set actor = ''",
    'delete from audit_log',
  ]) {
    await expect(desk.rows(change)).rejects.toThrow(/append-only/);
  }
  await desk.rows('delete from workspaces');
  for (const { name } of await tenantTables()) expect(await desk.rows(`select from ${name}`), String(name)).toEqual([]);
});
