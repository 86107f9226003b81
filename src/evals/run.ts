import pLimit from 'p-limit';
import type { Model } from '../connectors/models/model.ts';
import type { AgentConfig } from '../contract/agent.ts';
import type { Practice } from '../contract/conversation.ts';
import type { Attempt, RunResult, Scenario, ScenarioResult } from '../contract/evals.ts';
import { pickAgent } from '../domain/agents/agents.ts';
import { isSame } from '../domain/agents/differences.ts';
import { recordPracticeCost } from '../domain/spend/spend.ts';
import type { Pipeline } from '../pipeline/pipeline.ts';
import type { Setup } from '../pipeline/setup.ts';
import { Refusal } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { checkConversation } from './checks.ts';
import { judge } from './judge.ts';
import { play } from './play.ts';
import { countsOf, notRun, resultOf, statusOf, verdictOf } from './score.ts';
import { hindranceTo, type Stage } from './stage.ts';

export interface SuiteOptions {
  workspaceId: string;
  /** The agent's key. */
  agent: string;
  /** With no draft, the published version answers. */
  version: Practice['version'];
  /** The ID of the member whose access to matters it uses. With none, every matter is open to it. */
  by?: string;
  scenarios: Scenario[];
  /** The key of a connection that answers in place of the agent's own. */
  model?: string;
  /** The key of the connection that judges. */
  judge?: string;
  repeat?: number;
  /** The percentage of scenarios that must pass for the gate to open. Default: the workspace's bar. */
  bar?: number;
  /** Results of a run that was broken off. Their scenarios are not played again. */
  earlier?: ScenarioResult[];
  /** Told of the documents behind each reply. */
  onSources?: Stage['onSources'];
  /** Awaited as each scenario ends. */
  onProgress?(progress: { done: number; total: number; result: ScenarioResult }): unknown;
  /** Stops the run, which then rejects. */
  signal?: AbortSignal;
}

/** Few enough for the rate limit of a new account with a model's provider. */
const AT_ONCE = 4;

/** Plays the scenarios as practice through a started pipeline. Throws a `Refusal` if the options name nothing usable. */
export async function runSuite(platform: Platform, pipeline: Pipeline, options: SuiteOptions): Promise<RunResult> {
  const { workspaceId, version, by, scenarios, repeat = 1, onProgress, signal } = options;
  const setup = await pipeline.setups.get(workspaceId);
  const agent = pickAgent(setup.agents.values(), options.agent);
  const config = configOf(setup, options);
  const connection = options.model ?? config.model;
  const model = modelAt(setup, connection);
  const judging = options.judge === undefined ? undefined : modelAt(setup, options.judge);
  if (judging && isBuiltIn(setup, options.judge)) {
    throw new Refusal(`The judge must be a language model, and "${options.judge}" has api: none.`);
  }

  const builtIn = isBuiltIn(setup, connection);
  const practice = { version, by, model: options.model };
  const stage: Stage = {
    platform,
    pipeline,
    setup,
    agent,
    config,
    practice,
    builtIn,
    signal,
    onSources: options.onSources,
  };
  const startedAt = platform.clock.now();
  const limit = pLimit(AT_ONCE);
  let done = 0;

  async function outcomeOf(scenario: Scenario): Promise<ScenarioResult> {
    const hindrance = hindranceTo(stage, scenario);
    if (hindrance) return notRun(scenario, hindrance);
    const attempts = await allEnded(Array.from({ length: repeat }, () => limit(attempt, stage, scenario, judging)));
    const unchanged = isSame(config, configOf(await pipeline.setups.get(workspaceId), options));
    return unchanged ? resultOf(scenario, attempts) : notRun(scenario, 'The agent was edited during the run.');
  }

  const results = await allEnded(
    scenarios.map(async (scenario) => {
      const result = options.earlier?.find(({ key }) => key === scenario.key) ?? (await outcomeOf(scenario));
      await onProgress?.({ done: ++done, total: scenarios.length, result });
      return result;
    }),
  );
  const summary = {
    workspace: setup.workspace.name,
    agent: agent.key,
    version: config === agent.published ? agent.version : null,
    model: named(model),
    builtIn,
    judge: judging ? named(judging) : null,
    repeat,
    startedAt: new Date(startedAt).toISOString(),
    ms: platform.clock.now() - startedAt,
    cost: results.flatMap(({ attempts }) => attempts).reduce((sum, { cost }) => sum + cost, 0),
    counts: countsOf(results),
    flaky: results.filter(({ flaky }) => flaky).length,
    guardStops: results.reduce((sum, { guardStops }) => sum + guardStops, 0),
  };
  return { ...summary, verdict: verdictOf(summary, options.bar ?? setup.workspace.evalBar), scenarios: results };
}

async function attempt(stage: Stage, scenario: Scenario, judging: Model | undefined): Promise<Attempt> {
  const { db, clock } = stage.platform;
  stage.signal?.throwIfAborted();
  const startedAt = clock.now();
  const played = await play(stage, scenario);
  const { exchanges, cost } = played;
  const ms = clock.now() - startedAt;
  // An apology for a failed turn is not worth a judge's fee.
  const worthJudging = judging && !exchanges.some(({ error }) => error);
  const judged = worthJudging ? await judge(judging, stage.config, scenario, played) : { cost: 0 };
  if (judged.cost > 0) {
    await db.inWorkspace(stage.setup.workspace.id, (tx) => recordPracticeCost(tx, judged.cost, startedAt));
  }
  const scored = { exchanges, checks: checkConversation(scenario, exchanges), ...judged, cost: cost + judged.cost, ms };
  return { status: statusOf(scored), ...scored };
}

/** Like `Promise.all`, but nothing is still at work when it rejects. */
async function allEnded<Value>(promises: Promise<Value>[]): Promise<Value[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

function configOf({ agents }: Setup, { agent, version }: SuiteOptions): AgentConfig {
  const { draft, published } = pickAgent(agents.values(), agent);
  return (version === 'draft' && draft) || published;
}

function modelAt({ connections, modelsFor }: Setup, key: string | undefined): Model {
  const [model] = key === undefined || connections.has(key) ? modelsFor(key) : [];
  if (model) return model;
  const keys = [...connections.keys()].join(' or ');
  throw new Refusal(`There is no model connection "${key}" that is switched on. ${keys ? `Use ${keys}.` : 'Add one.'}`);
}

const isBuiltIn = ({ connections }: Setup, key: string | undefined) => (connections.get(key)?.api ?? 'none') === 'none';

const named = ({ connection, name }: Model) => ({ connection, name });
