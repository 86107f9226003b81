import { z } from 'zod';
import { Key } from '../basics.ts';
import { Practice } from '../conversation.ts';
import { Comparison, Expect, MAX_REPEAT, MAX_SCENARIOS, MAX_STEPS, RunSummary, ScenarioResult } from '../evals.ts';
import { ByAgent } from './agents.ts';
import { endpoint } from './endpoint.ts';
import { ById, PageQuery, pageOf, Timestamp } from './shapes.ts';

const Yaml = z.string().max(200_000);
const ByScenario = ByAgent.extend({ key: Key });
const ByRun = ByAgent.extend({ run: z.uuid() });

const ScenarioHead = z.object({ key: z.string(), title: z.string(), steps: z.int() });
export type ScenarioHead = z.infer<typeof ScenarioHead>;

export const EvalOptions = z.strictObject({
  version: Practice.shape.version.default('draft').describe('With no draft, the published version.'),
  model: Key.optional().describe("A connection that answers in place of the agent's own."),
  repeat: z.int().min(1).max(MAX_REPEAT).default(1),
});
export type EvalOptions = z.infer<typeof EvalOptions>;

const RunHead = z.object({
  id: z.uuid(),
  state: z.enum(['running', 'done', 'stopped']),
  reason: z.string().nullable().describe('Why it stopped.'),
  version: z.int().nullable().describe('Null for a draft.'),
  startedBy: z.string(),
  startedAt: Timestamp,
  summary: RunSummary.nullable().describe('Once it is done.'),
});
export type RunHead = z.infer<typeof RunHead>;

const ResultHead = ScenarioResult.omit({ attempts: true });

const RunDetail = RunHead.extend({
  scenarios: z.array(z.object({ key: z.string(), title: z.string(), result: ResultHead.optional() })),
  previous: z.uuid().optional().describe('The last run before it that is done.'),
});
export type RunDetail = z.infer<typeof RunDetail>;

export const NewFeedback = z
  .strictObject({
    step: z.int().min(0).max(MAX_STEPS),
    note: z.string().trim().max(1000).default(''),
    becomes: z.enum(['note', 'check', 'criterion']).default('note').describe('As a criterion, the note is judged.'),
    check: Expect.default({}).describe('What to expect of that step from now on.'),
  })
  .superRefine(({ becomes, note, check }, context) => {
    const fault = (field: string, message: string) => context.addIssue({ code: 'custom', path: [field], message });
    if (becomes !== 'check' && !note) fault('note', 'Say what the reply should do.');
    if (becomes === 'check' && Object.keys(check).length === 0) fault('check', 'Say what to check.');
  });
export type NewFeedback = z.infer<typeof NewFeedback>;

const Feedback = z.object({
  id: z.uuid(),
  step: z.int(),
  author: z.string(),
  note: z.string(),
  became: z.enum(['note', 'check', 'criterion']),
});
export type Feedback = z.infer<typeof Feedback>;

export const ReportFormat = z.enum(['html', 'md', 'json', 'xml']);
export type ReportFormat = z.infer<typeof ReportFormat>;

/** A scenario on a matter is only for that matter's members. */
export const scenariosApi = {
  list: endpoint({
    method: 'GET',
    path: '/agents/{agent}/scenarios',
    summary: "List the agent's scenarios, and the starters whose suites can be imported",
    access: 'admin',
    params: ByAgent,
    response: z.object({ scenarios: z.array(ScenarioHead), starters: z.array(z.string()) }),
    topics: ['evals', 'settings'],
  }),
  get: endpoint({
    method: 'GET',
    path: '/agents/{agent}/scenarios/{key}',
    summary: "Read a scenario's YAML",
    access: 'admin',
    params: ByScenario,
    response: z.object({ yaml: z.string() }),
    topics: ['evals'],
  }),
  save: endpoint({
    method: 'POST',
    path: '/agents/{agent}/scenarios',
    summary: 'Add or change a scenario. A refusal names the line of each mistake',
    access: 'admin',
    params: ByAgent,
    body: z.strictObject({ yaml: Yaml, replaces: Key.optional() }),
    response: z.object({ key: z.string() }),
  }),
  remove: endpoint({
    method: 'DELETE',
    path: '/agents/{agent}/scenarios/{key}',
    summary: 'Delete a scenario. Past runs keep it',
    access: 'admin',
    params: ByScenario,
  }),
  import: endpoint({
    method: 'POST',
    path: '/agents/{agent}/scenario-imports',
    summary:
      "Add a starter's suite, or that in some files. One whose key is taken, or on a matter that you are not in, is left out",
    access: 'admin',
    params: ByAgent,
    body: z.union([
      z.strictObject({ starter: Key }),
      z.strictObject({ files: z.array(z.strictObject({ name: z.string().max(500), text: Yaml })).max(MAX_SCENARIOS) }),
    ]),
    response: z.object({ added: z.int(), leftOut: z.int() }),
  }),
  fromConversation: endpoint({
    method: 'POST',
    path: '/conversations/{id}/scenario',
    summary: 'Make a scenario of what the person said, with their contact details replaced',
    access: 'admin',
    params: ById,
    response: z.object({ agent: z.string(), key: z.string() }),
  }),
};

/** A run that touched a matter is only for that matter's members. */
export const runsApi = {
  start: endpoint({
    method: 'POST',
    path: '/agents/{agent}/eval-runs',
    summary: 'Start running the scenarios, with your own access',
    access: 'admin',
    params: ByAgent,
    body: EvalOptions,
    response: ById,
  }),
  list: endpoint({
    method: 'GET',
    path: '/agents/{agent}/eval-runs',
    summary: 'List the runs, newest first',
    access: 'admin',
    params: ByAgent,
    query: PageQuery,
    response: pageOf(RunHead),
    topics: ['evals', 'settings'],
  }),
  get: endpoint({
    method: 'GET',
    path: '/agents/{agent}/eval-runs/{run}',
    summary: 'Read a run, as far as it has got',
    access: 'admin',
    params: ByRun,
    response: RunDetail,
    topics: ['evals', 'settings'],
  }),
  stop: endpoint({
    method: 'POST',
    path: '/agents/{agent}/eval-runs/{run}/stop',
    summary: 'Stop a run',
    access: 'admin',
    params: ByRun,
  }),
  compare: endpoint({
    method: 'GET',
    path: '/agents/{agent}/eval-runs/{run}/comparison',
    summary: 'See what has changed since another run',
    access: 'admin',
    params: ByRun,
    query: z.object({ against: z.uuid() }),
    response: Comparison,
  }),
  report: endpoint({
    method: 'GET',
    path: '/agents/{agent}/eval-runs/{run}/report',
    summary: 'Download a report: HTML, Markdown, JSON or JUnit XML',
    access: 'admin',
    params: ByRun,
    query: z.object({ format: ReportFormat.default('html'), against: z.uuid().optional() }),
    produces: 'file',
  }),
  result: endpoint({
    method: 'GET',
    path: '/agents/{agent}/eval-runs/{run}/results/{key}',
    summary: "Read one scenario's transcripts, and the feedback on them",
    access: 'admin',
    params: ByRun.extend({ key: Key }),
    response: ScenarioResult.extend({ feedback: z.array(Feedback) }),
    topics: ['evals', 'settings'],
  }),
  feedback: endpoint({
    method: 'POST',
    path: '/agents/{agent}/eval-runs/{run}/results/{key}/feedback',
    summary: 'Leave feedback on a reply, and add it to the scenario as a check or a criterion',
    access: 'admin',
    params: ByRun.extend({ key: Key }),
    body: NewFeedback,
  }),
};
