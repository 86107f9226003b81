import type { AgentConfig } from '../../contract/agent.ts';
import type { GateStep } from '../../contract/api/rollout.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Agent } from '../agents/agents.ts';
import { wholeSuite } from '../evals/scenarios.ts';
import { changedSince, describeTested, type Tested } from '../evals/tested.ts';

const OTHER: Record<keyof Tested, string> = {
  version: 'another version',
  model: 'another model',
  tools: 'other settings of its tools',
  knowledge: 'other knowledge',
  scenarios: 'other scenarios',
  bar: 'another bar',
};
const RUNS_REMEMBERED = 200;

/** The latest run of exactly this decides, so a red one closes what a green one opened. */
export async function greenRun(tx: Tx, agent: Agent, config: AgentConfig): Promise<GateStep> {
  const step = (done: boolean, detail: string): GateStep => ({ step: 'evals', done, detail });
  const suite = await wholeSuite(tx, agent);
  if (suite.length === 0) return step(false, 'The agent has no scenarios yet.');

  const now = await describeTested(tx, config, suite);
  const runs = await doneRuns(tx, agent);
  const summary = runs.find(({ tested }) => changedSince(tested, now).length === 0)?.summary;
  if (summary) return step(summary.verdict.opensGate, summary.verdict.reason);
  if (!runs[0]) return step(false, 'The evals have not been run.');
  const others = changedSince(runs[0].tested, now).map((part) => OTHER[part]);
  return step(false, `The last run had ${new Intl.ListFormat('en-GB').format(others)}.`);
}

export async function hasEverBeenGreen(tx: Tx, agent: Agent): Promise<boolean> {
  return (await doneRuns(tx, agent)).some(({ summary }) => summary?.verdict.opensGate);
}

function doneRuns(tx: Tx, agent: Agent) {
  return tx
    .selectFrom('evalRuns')
    .select(['tested', 'summary'])
    .where('agentId', '=', agent.id)
    .where('state', '=', 'done')
    .orderBy('id', 'desc')
    .limit(RUNS_REMEMBERED)
    .execute();
}
