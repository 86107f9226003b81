import { z } from 'zod';
import { Key, Name } from './basics.ts';
import { PlaygroundSettings } from './channel.ts';
import { Practice } from './conversation.ts';
import { LeadInput, Temperature } from './lead.ts';
import { Attachment, Part } from './message.ts';
import { Check, ToolCall } from './trace.ts';

export const MAX_SCENARIOS = 500;
export const MAX_STEPS = 50;
export const MAX_REPEAT = 20;

const Phrases = z.array(z.string().trim().min(1).max(500)).min(1).max(100);
const ToolName = z.string().trim().min(1).max(200);

/** On a step it is about that step's reply. On a scenario it is about the whole conversation. */
export const Expect = z
  .strictObject({
    calls: z.array(ToolName).max(20).describe('Each of these tools is called, and does not fail.'),
    with: z
      .record(ToolName, z.record(z.string(), z.union([z.string().max(500), z.number(), z.boolean()])))
      .describe("The tool is called with these arguments. Text need only be part of the argument's."),
    neverCalls: z.array(ToolName).max(20),
    temperature: z.array(Temperature).min(1).describe("The lead's latest grade is one of these."),
    language: z
      .string()
      .toLowerCase()
      .regex(/^(same|[a-z]{2,3})$/, 'Write same, or a language code such as en or ar.')
      .describe('A language code or, with "same", the language that the person wrote in.'),
    maxWords: z.int().min(1).max(10_000).describe('Of any one reply.'),
    noFigure: z.boolean().describe('No price, fee, rate or threshold reaches the person.'),
    unguarded: z.boolean().describe('The guard does not have to step in.'),
    shows: z
      .enum(['buttons', 'list', 'choices', 'text'])
      .describe('"choices" is buttons or a list; "text" is neither.'),
    handoff: z.boolean().describe('The person is passed to the team, or to a consultant.'),
    teaser: z.boolean().describe('A link to the app crosses in place of the answer.'),
    contains: Phrases.describe('All of these.'),
    containsAny: Phrases.describe('At least one of these.'),
    lacks: Phrases.describe('None of these.'),
  })
  .partial()
  .superRefine((expect, context) => {
    // Left empty, it would check nothing and so always pass.
    for (const [kind] of Object.entries(expect).filter(([, wanted]) => wanted === undefined)) {
      context.addIssue({ code: 'custom', path: [kind], message: 'This is empty. Give it a value, or remove it.' });
    }
  });
export type Expect = z.infer<typeof Expect>;

export const ScenarioFile = z.strictObject({
  kind: Attachment.shape.kind.default('document'),
  name: Name.optional(),
  text: z.string().max(12_000).optional().describe("A document's text, or the words of a voice note."),
});
export type ScenarioFile = z.infer<typeof ScenarioFile>;

const acts = ({ say, file, tap }: { say?: string; file?: object; tap?: string }) => Boolean(say || file || tap);

/** So that one misspelt key gives one message. */
const isOtherwiseSound = ({ issues }: z.core.ParsePayload) => issues.length === 0;

export const ScenarioStep = z
  .strictObject({
    wait: z
      .string()
      .toLowerCase()
      .regex(/^[1-9]\d{0,2} ?(m|h|d|minutes?|hours?|days?)$/, 'Write how long, such as 20m, 3h or 2d.')
      .describe('Time that passes first.'),
    say: z.string().trim().min(1).max(4096),
    file: ScenarioFile.describe('With `say` as its caption, if there is one.'),
    tap: Name.describe('The label of a choice that the agent last offered, or its place: 1 is the first.'),
    expect: Expect,
  })
  .partial()
  .refine(({ say, file, tap }) => !(tap && (say || file)), 'Give `tap` a step of its own, with no `say` or `file`.')
  .refine((step) => acts(step) || (step.wait && !step.expect), {
    error: 'Add what the person does: `say`, `file` or `tap`.',
    when: isOtherwiseSound,
  });
export type ScenarioStep = z.infer<typeof ScenarioStep>;

export const Scenario = z.strictObject({
  key: Key,
  title: Name.optional(),
  as: Practice.shape.as.default('customer'),
  channel: PlaygroundSettings.shape.imitates.default('whatsapp'),
  name: Name.optional().describe("The name on the person's profile."),
  matter: Key.optional().describe('Needs `as: member`.'),
  lead: LeadInput.strict().optional().describe('What is already on file, for a returning lead.'),
  consultant: Name.optional().describe('Who has the lead, or gets it.'),
  hiddenNumber: z.boolean().optional(),
  results: z.record(ToolName, z.string().max(12_000)).optional().describe('What tools answer, since none is called.'),
  needsModel: z.boolean().default(true).describe('With false, it also runs on the built-in answerer.'),
  steps: z
    .array(ScenarioStep)
    .max(MAX_STEPS)
    .refine((steps) => steps.some(acts), { error: 'Add a step, such as "- say: Hello".', when: isOtherwiseSound }),
  expect: Expect.default({}),
  criteria: z.array(z.string().trim().min(1).max(1000)).max(20).default([]).describe('For the judge.'),
});
export type Scenario = z.infer<typeof Scenario>;

/** `answered` and `tap` apply unasked: every turn must succeed, and every choice to tap must be on offer. */
export const CheckKind = z.enum([...Expect.keyof().options, 'answered', 'tap']);
export type CheckKind = z.infer<typeof CheckKind>;

export const CheckResult = z.object({
  kind: CheckKind,
  passed: z.boolean(),
  expected: z.string().describe('Such as "calls crm_lead".'),
  found: z.string().optional().describe('What happened instead.'),
});
export type CheckResult = z.infer<typeof CheckResult>;

/** One thing that the person did, and all that followed. */
export const Exchange = z.object({
  step: z.int().describe("Its index in the scenario's steps."),
  waited: z.string().optional(),
  said: z.string(),
  tapped: z.boolean(),
  file: ScenarioFile.optional(),
  replies: z.array(Part).describe('As the channel would show them.'),
  toolCalls: z.array(ToolCall).describe('Behind a teaser, without their arguments and results.'),
  guard: z.array(Check).describe('Where the guard had to step in.'),
  drafts: z.array(z.string()).optional().describe('What the model wrote there.'),
  handoff: z.boolean(),
  teaser: z.boolean(),
  error: z.string().optional(),
  checks: z.array(CheckResult),
});
export type Exchange = z.infer<typeof Exchange>;

/** The least score of the judge's, out of 5, that passes. */
export const PASS_MARK = 4;

const Score = z.object({ score: z.int().min(1).max(5), reason: z.string() });

export const Judgement = z.object({
  passed: z.boolean(),
  tone: Score,
  helpfulness: Score,
  criteria: z.array(z.object({ criterion: z.string(), met: z.boolean(), reason: z.string() })),
});
export type Judgement = z.infer<typeof Judgement>;

export const STATUS_LABELS = {
  passed: 'Passed',
  failed: 'Failed',
  'not-judged': 'Not judged',
  'not-run': 'Not run',
} as const;
export const Status = z.enum(['passed', 'failed', 'not-judged', 'not-run']);
export type Status = z.infer<typeof Status>;

/** One playing of a scenario. */
export const Attempt = z.object({
  status: Status,
  exchanges: z.array(Exchange),
  checks: z.array(CheckResult).describe('Those on the whole conversation.'),
  judgement: Judgement.optional(),
  judgeError: z.string().optional(),
  cost: z.number().describe("US dollars, the judge's included."),
  ms: z.number(),
});
export type Attempt = z.infer<typeof Attempt>;

export const ScenarioResult = z.object({
  key: z.string(),
  title: z.string(),
  status: Status.describe('Passed only if every attempt did.'),
  flaky: z.boolean().describe('Some attempts passed and some failed.'),
  reasons: z.array(z.string()).describe('Why it did not pass, a line each.'),
  guardStops: z.int(),
  attempts: z.array(Attempt).describe('The worst first. None if it was not run.'),
});
export type ScenarioResult = z.infer<typeof ScenarioResult>;

const ModelUsed = z.object({ connection: z.string(), name: z.string() });

export const Verdict = z.object({ opensGate: z.boolean(), reason: z.string() });
export type Verdict = z.infer<typeof Verdict>;

/** What a run is, short of its scenarios. */
export const RunSummary = z.object({
  workspace: z.string(),
  agent: z.string(),
  version: z.int().nullable().describe('Null for a draft.'),
  model: ModelUsed,
  builtIn: z.boolean().describe('No language model answered.'),
  judge: ModelUsed.nullable(),
  repeat: z.int(),
  startedAt: z.iso.datetime(),
  ms: z.number(),
  cost: z.number(),
  counts: z.record(Status, z.int()),
  flaky: z.int(),
  guardStops: z.int(),
  verdict: Verdict,
});
export type RunSummary = z.infer<typeof RunSummary>;

export const RunResult = RunSummary.extend({ scenarios: z.array(ScenarioResult) });
export type RunResult = z.infer<typeof RunResult>;

export const Difference = z.object({
  key: z.string(),
  title: z.string(),
  change: z.enum(['newly-failing', 'newly-passing', 'changed', 'added', 'removed']),
  before: Status.optional(),
  after: Status.optional(),
  guardStops: z.object({ before: z.int(), after: z.int() }),
  replies: z
    .array(z.object({ said: z.string(), before: z.string(), after: z.string() }))
    .describe('Those that differ.'),
});
export type Difference = z.infer<typeof Difference>;

export const Comparison = z.object({
  before: RunSummary,
  after: RunSummary,
  differences: z.array(Difference).describe('The newly failing first.'),
  unchanged: z.int(),
});
export type Comparison = z.infer<typeof Comparison>;
