import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { AgentConfig } from '../../contract/agent.ts';
import type { Scenario } from '../../contract/evals.ts';
import type { Tx } from '../../platform/database/database.ts';
import { getWorkspace } from '../workspaces/workspaces.ts';

/** Digests of all that a run's result depends on. It is by content, so a draft's run still counts once published. */
export type Tested = Record<'version' | 'model' | 'tools' | 'knowledge' | 'scenarios' | 'bar', string>;

export async function describeTested(tx: Tx, config: AgentConfig, scenarios: Scenario[]): Promise<Tested> {
  const { model = '', ...rest } = config;
  const connection = await tx.selectFrom('models').select('settings').where('key', '=', model).executeTakeFirst();
  const tools = await tx
    .selectFrom('tools')
    .select(['key', 'enabled', 'settings'])
    .where('key', 'in', ['', ...config.tools])
    .orderBy('key')
    .execute();
  const { rows: knowledge } = await sql`
    select md5(string_agg(row(id, edition, audience, restricted, matter_id, verified_at is null)::text, '' order by id))
    from documents where enabled`.execute(tx);
  const { api, baseUrl, model: name, maxOutputTokens } = connection?.settings ?? {};
  return {
    version: digestOf(rest),
    model: digestOf([api, baseUrl, name, maxOutputTokens]),
    tools: digestOf(tools),
    knowledge: digestOf(knowledge),
    scenarios: digestOf(scenarios),
    bar: String((await getWorkspace(tx)).evalBar),
  };
}

export const changedSince = (before: Tested, now: Tested) =>
  (Object.keys(now) as (keyof Tested)[]).filter((part) => before[part] !== now[part]);

/** The database keeps no order of keys, so the digest goes by none. */
function digestOf(value: unknown): string {
  const json = JSON.stringify(value, (_, inner) =>
    inner?.constructor === Object ? Object.fromEntries(Object.entries(inner).sort(byName)) : inner,
  );
  return createHash('sha256').update(json).digest('base64url');
}

const byName = ([one]: [string, unknown], [other]: [string, unknown]) => (one < other ? -1 : 1);
