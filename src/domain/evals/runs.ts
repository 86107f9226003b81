import { type Generated, sql } from 'kysely';
import type { EvalOptions, RunHead } from '../../contract/api/evals.ts';
import type { RunSummary, Scenario } from '../../contract/evals.ts';
import type { Tx } from '../../platform/database/database.ts';
import { type Json, toJson } from '../../platform/database/tables.ts';
import { Refusal } from '../../platform/errors.ts';
import { newId } from '../../platform/ids.ts';
import type { Queue } from '../../platform/queue.ts';
import type { Agent } from '../agents/agents.ts';
import { audit } from '../audit/audit.ts';
import { listMatters, mattersOf } from '../matters/matters.ts';
import { type Author, listScenarios, lockSuite } from './scenarios.ts';
import { describeTested, type Tested } from './tested.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    evalRuns: {
      id: string;
      agentId: string;
      memberId: string;
      state: Generated<RunHead['state']>;
      reason: string | null;
      options: Json<EvalOptions>;
      version: number | null;
      tested: Json<Tested>;
      scenarios: Json<Scenario[]>;
      matterIds: string[];
      sources: Generated<string[]>;
      summary: Json<RunSummary> | null;
      startedAt: Date;
    };
  }
}

/** The config that answers in a run with these options. */
export function configUnderTest({ draft, published }: Agent, { version, model }: EvalOptions) {
  const config = (version === 'draft' && draft) || published;
  return { ...config, model: model ?? config.model };
}

export async function startRun(tx: Tx, queue: Queue, author: Author, asked: EvalOptions, now: number): Promise<string> {
  const { agent, member } = author;
  await lockSuite(tx, agent);
  const running = tx.selectFrom('evalRuns').select('id').where('agentId', '=', agent.id).where('state', '=', 'running');
  if (await running.executeTakeFirst()) throw new Refusal('A run is under way. Wait for it, or stop it.', 'conflict');
  const scenarios = await listScenarios(tx, author);
  if (scenarios.length === 0) throw new Refusal("There is no scenario to run. Write one, or import a starter's.");

  const options: EvalOptions = { ...asked, version: agent.draft ? asked.version : 'published' };
  const matters = (await listMatters(tx)).filter(({ key }) => scenarios.some(({ matter }) => matter === key));
  const id = newId();
  await tx
    .insertInto('evalRuns')
    .values({
      id,
      agentId: agent.id,
      memberId: member.id,
      options: toJson(options),
      version: options.version === 'draft' ? null : agent.version,
      tested: toJson(await describeTested(tx, configUnderTest(agent, options), scenarios)),
      scenarios: toJson(scenarios),
      matterIds: matters.map((matter) => matter.id),
      startedAt: new Date(now),
    })
    .execute();
  await queue.add(tx, 'eval', [{ workspaceId: tx.workspaceId, id }]);
  await audit(tx, member.email, 'agent.evaluated', agent.key, options);
  return id;
}

/** For the worker: it checks nobody's access. */
export function findRunning(tx: Tx, id: string) {
  return tx.selectFrom('evalRuns').selectAll().where('id', '=', id).where('state', '=', 'running').executeTakeFirst();
}

export type RunningRun = NonNullable<Awaited<ReturnType<typeof findRunning>>>;

/** A run ends once: whichever comes first of its summary and a reason to stop stands. */
export async function endRun(tx: Tx, id: string, end: { summary: RunSummary } | { reason: string }): Promise<void> {
  await tx
    .updateTable('evalRuns')
    .set('summary' in end ? { state: 'done', summary: toJson(end.summary) } : { state: 'stopped', ...end })
    .where('id', '=', id)
    .where('state', '=', 'running')
    .execute();
  tx.signal('evals', id);
}

/** The one rule of who sees a run: whoever is in every matter that it touched, as its documents are filed now. */
function visibleRuns(tx: Tx, agent: Agent, own: string[]) {
  return tx
    .selectFrom('evalRuns as run')
    .innerJoin('members', 'members.id', 'run.memberId')
    .select(['run.id', 'state', 'reason', 'version', 'members.name as startedBy', 'startedAt', 'summary'])
    .where('agentId', '=', agent.id)
    .where(
      sql<boolean>`matter_ids <@ ${own}::text[] and not exists (
        select from documents d
        where d.matter_id is not null and d.id::text = any (run.sources) and d.matter_id::text <> all (${own}::text[]))`,
    )
    .orderBy('run.id', 'desc');
}

const ownMatters = async (tx: Tx, { member }: Author) =>
  mattersOf(await listMatters(tx), member.id).map(({ id }) => id);

export async function listRuns(tx: Tx, author: Author, before: string | undefined, limit: number) {
  const query = visibleRuns(tx, author.agent, await ownMatters(tx, author));
  return (before ? query.where('run.id', '<', before) : query).limit(limit).execute();
}

export async function getRun(tx: Tx, author: Author, id: string) {
  const query = visibleRuns(tx, author.agent, await ownMatters(tx, author));
  const run = await query.select('scenarios').where('run.id', '=', id).executeTakeFirst();
  if (!run) throw new Refusal('There is no such run, or it touched a matter that you are not in.', 'not-found');
  const previous = await query.where('run.id', '<', id).where('state', '=', 'done').limit(1).executeTakeFirst();
  return { ...run, previous: previous?.id };
}

export type Run = Awaited<ReturnType<typeof getRun>>;
