import type { RunSummary } from '../contract/evals.ts';
import { type Agent, listAgents } from '../domain/agents/agents.ts';
import { addResult, resultsOf } from '../domain/evals/results.ts';
import { configUnderTest, endRun, findRunning, type RunningRun } from '../domain/evals/runs.ts';
import { changedSince, describeTested } from '../domain/evals/tested.ts';
import type { Pipeline } from '../pipeline/pipeline.ts';
import { SECOND } from '../platform/clock.ts';
import type { InWorkspace, Tx } from '../platform/database/database.ts';
import { Refusal } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { runSuite } from './run.ts';

const RUNS = { total: 4, perWorkspace: 2 };
/** A run that brings its process down must not do so for ever. */
const MOST_TRIES = 3;

/** Plays the runs that the API starts. After a restart, one goes on from the scenarios that had not ended. */
export function startEvalRuns(platform: Platform, pipeline: Pipeline, stopping: AbortSignal): void {
  const { db, queue } = platform;
  queue.work('eval', RUNS, async (job, earlierTries) => {
    const { workspaceId, id } = job;
    const end = (how: Parameters<typeof endRun>[2]) => db.inWorkspace(workspaceId, (tx) => endRun(tx, id, how));
    const run = await db.inWorkspace(workspaceId, (tx) => findRunning(tx, id));
    if (!run) return;
    if (earlierTries >= MOST_TRIES) return end({ reason: "It kept breaking off. The server's log has the cause." });
    try {
      await end({ summary: await playRun(platform, pipeline, workspaceId, run, stopping) });
    } catch (error) {
      if (error instanceof Refusal) return end({ reason: error.message });
      if (!stopping.aborted) throw error;
      await db.transaction((tx) => queue.add(tx, 'eval', [{ ...job, delayMs: SECOND }]));
    }
  });
}

async function playRun(
  platform: Platform,
  pipeline: Pipeline,
  workspaceId: string,
  run: RunningRun,
  stopping: AbortSignal,
): Promise<RunSummary> {
  const inWorkspace: InWorkspace = (work) => platform.db.inWorkspace(workspaceId, work);
  const { workspace, agents, connections } = await pipeline.setups.get(workspaceId);
  const agent = agents.get(run.agentId) as Agent;
  const own = configUnderTest(agent, { ...run.options, model: undefined }).model;
  const sources = new Set<string>();
  const halted = new AbortController();

  try {
    await inWorkspace((tx) => checkStillValid(tx, run));
    const { scenarios, ...summary } = await runSuite(platform, pipeline, {
      ...run.options,
      workspaceId,
      agent: agent.key,
      by: run.memberId,
      scenarios: run.scenarios,
      earlier: await inWorkspace((tx) => resultsOf(tx, run.id)),
      judge: workspace.judge ?? ((connections.get(own)?.api ?? 'none') === 'none' ? undefined : own),
      signal: AbortSignal.any([stopping, halted.signal]),
      onSources: (ids) => ids.map((id) => sources.add(id)),
      onProgress: ({ result }) =>
        inWorkspace(async (tx) => {
          await checkStillValid(tx, run);
          await addResult(tx, run.id, result, [...sources]);
        }).catch((error) => halted.abort(error)),
    });
    halted.signal.throwIfAborted();
    return summary;
  } catch (error) {
    throw halted.signal.reason ?? error;
  }
}

/** Results of two different agents, or two states of the knowledge, add up to a verdict on neither. */
async function checkStillValid(tx: Tx, { id, agentId, options, scenarios, tested }: RunningRun): Promise<void> {
  if (!(await findRunning(tx, id))) throw new Refusal('It was stopped.');
  const agent = (await listAgents(tx)).find((each) => each.id === agentId) as Agent;
  const [changed] = changedSince(tested, await describeTested(tx, configUnderTest(agent, options), scenarios));
  if (changed) throw new Refusal(`The ${changed} changed during the run. Run it again.`);
}
