import { z } from 'zod';
import { AgentConfig, AgentSettings } from '../agent.ts';
import { Key, Name } from '../basics.ts';
import { Texts } from '../texts.ts';
import { changesTo } from './changes.ts';
import { endpoint } from './endpoint.ts';
import { PageQuery, pageOf } from './shapes.ts';
import { TurnFigures, TurnTrace } from './traces.ts';

const Reach = z
  .enum(['switched-off', 'no-channel', 'members', 'canary', 'percentage', 'everyone'])
  .describe('Whom it answers now.');
export type Reach = z.infer<typeof Reach>;

const ModelStanding = z.object({
  key: z.string().nullable(),
  name: z.string(),
  state: z.enum(['ready', 'failing', 'needs-key', 'switched-off', 'built-in']),
});
export type ModelStanding = z.infer<typeof ModelStanding>;

const ChannelStanding = z.object({
  key: z.string(),
  kind: z.string(),
  state: z.enum(['connected', 'paused', 'incomplete', 'switched-off']),
  pausedReason: z.string().nullable(),
});
export type ChannelStanding = z.infer<typeof ChannelStanding>;

const AgentSummary = z.object({
  key: z.string(),
  name: z.string(),
  enabled: z.boolean(),
  version: z.int(),
  hasDraft: z.boolean(),
  reach: Reach,
  model: ModelStanding.describe("The published version's."),
  channels: z.array(ChannelStanding),
});
export type AgentSummary = z.infer<typeof AgentSummary>;

/** One tool of the workspace offers the model several if it is an MCP server. */
const OfferedTool = z.object({ name: z.string(), description: z.string(), confirm: z.boolean() });
export type OfferedTool = z.infer<typeof OfferedTool>;

const AgentDetail = AgentSummary.extend({
  settings: AgentSettings.extend({ canary: z.array(z.string()) }),
  published: AgentConfig,
  draft: AgentConfig.nullable(),
  overBudget: z.boolean(),
  models: z.array(ModelStanding).describe('The connections that it could use.'),
  tools: z
    .array(z.object({ key: z.string(), offered: z.array(OfferedTool) }))
    .describe('Those that it could be given.'),
  members: z.array(z.object({ email: z.string(), name: z.string() })).describe('Those who could get its handoffs.'),
  workspaceTexts: Texts,
});
export type AgentDetail = z.infer<typeof AgentDetail>;

const ChecklistStep = z.object({
  step: z.enum(['model', 'knowledge', 'evals', 'channel', 'live', 'watch']),
  done: z.boolean(),
});
export type ChecklistStep = z.infer<typeof ChecklistStep>;

const RecentTurn = TurnFigures.extend({
  guardStopped: z.boolean(),
  handedOff: z.boolean(),
  person: z.string().nullable(),
  reply: z.string().nullable(),
  readable: z.boolean().describe("False for another member's turn, which then has no person, reply or trace."),
});
export type RecentTurn = z.infer<typeof RecentTurn>;

export const Override = z
  .string()
  .trim()
  .min(1)
  .max(500)
  .optional()
  .describe("An owner's reason for passing a gate that is shut.");

export const ByAgent = z.object({ agent: Key });

export const agentsApi = {
  list: endpoint({
    method: 'GET',
    path: '/agents',
    summary: 'List the agents, by key',
    access: 'admin',
    query: PageQuery,
    response: pageOf(AgentSummary),
    topics: ['settings', 'alerts'],
  }),
  add: endpoint({
    method: 'POST',
    path: '/agents',
    summary: 'Add an agent, in canary',
    access: 'admin',
    body: z.strictObject({ key: Key, name: Name.optional() }),
    response: z.object({ key: z.string() }),
  }),
  get: endpoint({
    method: 'GET',
    path: '/agents/{agent}',
    summary: "Read an agent's status, settings, published version and draft",
    access: 'admin',
    params: ByAgent,
    response: AgentDetail,
    topics: ['settings', 'alerts'],
  }),
  change: endpoint({
    method: 'PATCH',
    path: '/agents/{agent}',
    summary: 'Change its name and whom it answers, at once',
    access: 'admin',
    params: ByAgent,
    body: z.strictObject({ ...changesTo({ ...AgentSettings.shape, enabled: z.boolean() }), override: Override }),
  }),
  checklist: endpoint({
    method: 'GET',
    path: '/agents/{agent}/checklist',
    summary: 'See which steps towards going live are done',
    access: 'admin',
    params: ByAgent,
    response: z.object({ steps: z.array(ChecklistStep) }),
    topics: ['settings', 'knowledge', 'evals'],
  }),
  activity: endpoint({
    method: 'GET',
    path: '/agents/{agent}/activity',
    summary: 'Sum up its turns of the last 24 hours, without practice',
    access: 'admin',
    params: ByAgent,
    response: z.object({ turns: z.int(), failed: z.int(), medianMs: z.number().nullable(), cost: z.number() }),
    topics: ['conversation'],
  }),
  turns: endpoint({
    method: 'GET',
    path: '/agents/{agent}/turns',
    summary: 'List its turns, newest first, without practice',
    access: 'admin',
    params: ByAgent,
    query: PageQuery,
    response: pageOf(RecentTurn),
    topics: ['conversation'],
  }),
  trace: endpoint({
    method: 'GET',
    path: '/agents/{agent}/turns/{id}',
    summary: "Read the trace of a customer's turn, or of one of your own",
    access: 'admin',
    params: ByAgent.extend({ id: z.uuid() }),
    response: TurnTrace,
  }),
};
