import { z } from 'zod';
import { runsApi, scenariosApi } from '../../contract/api/evals.ts';
import { addFeedback, listFeedback } from '../../domain/evals/feedback.ts';
import { scenarioFromConversation } from '../../domain/evals/from-conversation.ts';
import { getResult, progressOf, wholeRun } from '../../domain/evals/results.ts';
import { endRun, getRun, listRuns, type Run, startRun } from '../../domain/evals/runs.ts';
import {
  type Author,
  getScenario,
  importScenarios,
  listScenarios,
  removeScenario,
  saveScenario,
} from '../../domain/evals/scenarios.ts';
import { starterKeys, starterSuitePath } from '../../domain/workspaces/starters.ts';
import { compareRuns } from '../../evals/compare.ts';
import { REPORTS } from '../../evals/reports/index.ts';
import { parseSuite, readSuite } from '../../evals/suite.ts';
import type { Tx } from '../../platform/database/database.ts';
import { agentNamed } from './agents.ts';
import { readCursor, toPage } from './frame/paging.ts';
import { type MemberCaller, type Route, route } from './frame/route.ts';

type Call<Param extends string> = MemberCaller & { params: Record<Param, string> };

async function asAuthor<Result>(call: Call<'agent'>, work: (tx: Tx, author: Author) => Promise<Result>) {
  const agent = await agentNamed(call.setup, call.params.agent);
  return call.inWorkspace((tx) => work(tx, { agent, member: call.member }));
}

/** The only way to a run, so that none is read without its check of access. */
function withRun<Result>(call: Call<'agent' | 'run'>, work: (tx: Tx, run: Run, author: Author) => Promise<Result>) {
  return asAuthor(call, async (tx, author) => work(tx, await getRun(tx, author, call.params.run), author));
}

const readWhole = (call: Call<'agent'>, run: string) => withRun({ ...call, params: { ...call.params, run } }, wholeRun);

export const evalsRoutes: Route[] = [
  route(scenariosApi.list, async (call) => {
    const scenarios = await asAuthor(call, listScenarios);
    return {
      scenarios: scenarios.map(({ key, title = key, steps }) => ({ key, title, steps: steps.length })),
      starters: await starterKeys(),
    };
  }),

  route(scenariosApi.get, (call) => asAuthor(call, (tx, author) => getScenario(tx, author, call.params.key))),

  route(scenariosApi.save, async (call) => ({
    key: await asAuthor(call, (tx, author) => saveScenario(tx, author, call.body.yaml, call.body.replaces)),
  })),

  route(scenariosApi.remove, (call) => asAuthor(call, (tx, author) => removeScenario(tx, author, call.params.key))),

  route(scenariosApi.import, async (call) => {
    const { body } = call;
    const suite = 'files' in body ? parseSuite(body.files) : await readSuite(await starterSuitePath(body.starter));
    return asAuthor(call, (tx, author) => importScenarios(tx, author, suite.scenarios));
  }),

  route(scenariosApi.fromConversation, ({ inWorkspace, member, params }) =>
    inWorkspace((tx) => scenarioFromConversation(tx, member, params.id)),
  ),

  route(runsApi.start, async (call) => {
    const { queue, clock } = call.services;
    return { id: await asAuthor(call, (tx, author) => startRun(tx, queue, author, call.body, clock.now())) };
  }),

  route(runsApi.list, async (call) => {
    const { cursor, limit } = call.query;
    const runs = await asAuthor(call, (tx, author) => listRuns(tx, author, readCursor(cursor, z.uuid()), limit + 1));
    return toPage(runs, limit, ({ id }) => id);
  }),

  route(runsApi.get, (call) => withRun(call, async (tx, run) => ({ ...run, scenarios: await progressOf(tx, run) }))),

  route(runsApi.stop, (call) =>
    withRun(call, (tx, { id }) => endRun(tx, id, { reason: `${call.member.name} stopped it.` })),
  ),

  route(runsApi.compare, async (call) =>
    compareRuns(await readWhole(call, call.query.against), await withRun(call, wholeRun)),
  ),

  route(runsApi.report, async (call) => {
    const { format, against } = call.query;
    const run = await withRun(call, wholeRun);
    const comparison = against ? compareRuns(await readWhole(call, against), run) : undefined;
    const { mimeType, write } = REPORTS[format];
    const name = `${run.agent}-evals-${run.startedAt.slice(0, 10)}.${format}`;
    return { name, type: mimeType, content: write(run, comparison) };
  }),

  route(runsApi.result, (call) =>
    withRun(call, async (tx, run) => ({
      ...(await getResult(tx, run, call.params.key)),
      feedback: await listFeedback(tx, run, call.params.key),
    })),
  ),

  route(runsApi.feedback, (call) =>
    withRun(call, (tx, run, author) => addFeedback(tx, author, run, call.params.key, call.body)),
  ),
];
