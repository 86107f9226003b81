import { sql } from 'kysely';
import type { RunResult, ScenarioResult } from '../../contract/evals.ts';
import type { Tx } from '../../platform/database/database.ts';
import { type Json, toJson } from '../../platform/database/tables.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Run } from './runs.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    evalResults: { runId: string; key: string; result: Json<ScenarioResult> };
  }
}

const ofRun = (tx: Tx, runId: string) => tx.selectFrom('evalResults').where('runId', '=', runId);

/** `sources` are the documents behind its replies. */
export async function addResult(tx: Tx, runId: string, result: ScenarioResult, sources: string[]): Promise<void> {
  await tx
    .updateTable('evalRuns')
    .set({ sources: sql`array(select distinct unnest(sources || ${sources}::text[]))` })
    .where('id', '=', runId)
    .execute();
  await tx
    .insertInto('evalResults')
    .values({ runId, key: result.key, result: toJson(result) })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  tx.signal('evals', runId);
}

export async function resultsOf(tx: Tx, runId: string): Promise<ScenarioResult[]> {
  return (await ofRun(tx, runId).select('result').orderBy('key').execute()).map(({ result }) => result);
}

/** Each scenario, with how it went if it has ended, and without its transcripts. */
export async function progressOf(tx: Tx, { id, scenarios }: Run) {
  const head = sql<Omit<ScenarioResult, 'attempts'>>`result - 'attempts'`.as('head');
  const heads = new Map((await ofRun(tx, id).select(['key', head]).execute()).map((row) => [row.key, row.head]));
  return scenarios.map(({ key, title = key }) => ({ key, title, result: heads.get(key) }));
}

export async function getResult(tx: Tx, { id }: Run, key: string): Promise<ScenarioResult> {
  const row = await ofRun(tx, id).select('result').where('key', '=', key).executeTakeFirst();
  if (!row) throw new Refusal(`This run has no result for "${key}".`, 'not-found');
  return row.result;
}

export async function wholeRun(tx: Tx, { id, summary }: Run): Promise<RunResult> {
  if (!summary) throw new Refusal('This run is not done, so it has no report.', 'conflict');
  return { ...summary, scenarios: await resultsOf(tx, id) };
}
