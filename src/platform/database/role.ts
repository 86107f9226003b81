import { Refusal } from '../errors.ts';
import type { Connection } from './store.ts';

export const JOBS_SCHEMA = 'foyer_jobs';

/**
 * Provides the role that all of Foyer's queries run as, which row-level security binds, and returns its quoted name.
 * A login that may create roles gets one that owns no tenant table. Any other is bound itself, as security is forced.
 */
export async function provideRole(connection: Connection): Promise<string> {
  // Roles belong to the whole server, and another database's owner could not use ours: hence one for each login.
  const [login] = (
    await connection.query(`
      select quote_ident(rolname) as name, rolsuper or rolcreaterole as "createsRoles", rolbypassrls as bypasses,
        quote_ident(left('foyer_as_' || rolname, 63)) as role
      from pg_roles where rolname = current_user`)
  ).rows as [{ name: string; createsRoles: boolean; bypasses: boolean; role: string }];

  if (!login.createsRoles) {
    if (login.bypasses) throw bypassRefusal(login.name);
    await connection.query(`create schema if not exists ${JOBS_SCHEMA}`);
    return login.name;
  }

  await connection.query(`
    do $$ begin create role ${login.role} nologin; exception when duplicate_object or unique_violation then end $$;
    do $$ begin grant ${login.role} to current_user; exception when unique_violation then end $$;
    create schema if not exists ${JOBS_SCHEMA} authorization ${login.role};
    grant usage on schema foyer to ${login.role};
    grant select, insert, update, delete on all tables in schema foyer to ${login.role}`);
  const { rows } = await connection.query(
    'select from pg_roles where quote_ident(rolname) = $1 and (rolsuper or rolbypassrls)',
    [login.role],
  );
  if (rows.length > 0) throw bypassRefusal(login.role);
  return login.role;
}

function bypassRefusal(role: string): Refusal {
  return new Refusal(`The database role ${role} can bypass row-level security. Make it NOSUPERUSER NOBYPASSRLS.`);
}
