import { z } from 'zod';
import { Email, Key, Name, Phone } from './basics.ts';
import { Texts } from './texts.ts';

/** Every agent has these where they apply, whether it lists them or not. */
export const ALWAYS_ON = ['show_choices', 'search_knowledge', 'hand_to_person'];
export const BUILT_IN_TOOLS = [...ALWAYS_ON, 'crm_lead', 'recruitment_handoff'];

const RUBRIC =
  'hot: a budget with a timeline of three months or less, or plainly ready to buy. ' +
  'warm: clear intent with a vague timeline. cold: browsing.';

export const EscalationRule = z
  .strictObject({
    topic: z.enum(['billing']).optional(),
    keywords: z.array(Name).max(100).default([]),
    attempts: z.int().min(1).max(10).default(1).describe("How many of the customer's recent messages must be on it."),
  })
  .refine(({ topic, keywords }) => topic || keywords.length > 0, 'Give the rule a topic or some keywords.');
export type EscalationRule = z.infer<typeof EscalationRule>;

const Escalation = z.strictObject({
  assignee: Email.optional().describe('The member who gets handoffs. With none, the rules are idle.'),
  rules: z.array(EscalationRule).max(50).default([]),
  handBackMinutes: z.int().min(1).max(43_200).default(60).describe('The quiet time after the last staff reply.'),
});

const Statement = z.string().trim().max(2000).default('');

/** What the judge of evals holds replies to. The agent itself does not read it. */
const Charter = z.strictObject({ goal: Statement, tone: Statement, boundaries: Statement });

/** What a version holds. Once published it never changes. */
export const AgentConfig = z.strictObject({
  model: Key.optional().describe('A model connection. Default: the built-in answerer.'),
  instructions: z.string().max(50_000).default(''),
  memberInstructions: z
    .string()
    .max(50_000)
    .default('')
    .describe('Added when a member writes, and never for a customer.'),
  topics: z.array(Name).max(50).default([]).describe('On WhatsApp the agent keeps to these.'),
  offTopic: z.array(Name).max(500).default([]).describe('Phrases that get a fixed redirect, with no model call.'),
  tools: z.array(Key).max(64).default([]),
  texts: Texts.default({}).describe("Fixed texts, which win over the workspace's."),
  figures: z
    .enum(['verified', 'never', 'allow'])
    .default('verified')
    .describe('Which prices and rates may reach a customer.'),
  handoff: z
    .enum(['inbox', 'crm'])
    .default('inbox')
    .describe('With crm, asking for a person files the lead, and the agent keeps helping.'),
  rubric: z.string().trim().min(1).max(4000).default(RUBRIC).describe('How leads are graded.'),
  escalation: Escalation.prefault({}),
  charter: Charter.prefault({}),
  gatherMs: z.int().min(0).max(10_000).default(1500).describe('How long to wait for a further message.'),
});
export type AgentConfig = z.infer<typeof AgentConfig>;

/** What takes effect at once, whatever the version. */
export const AgentSettings = z.strictObject({
  name: Name.optional(),
  access: z.enum(['public', 'members']).default('public'),
  members: z.array(Email).max(1000).optional().describe('With access for members: which of them. Default: all.'),
  dailyCap: z
    .int()
    .min(1)
    .max(100_000)
    .default(300)
    .describe('How many messages one member may send on one channel in a day.'),
  rollout: z.enum(['canary', 'percentage', 'everyone']).default('canary'),
  percentage: z.int().min(1).max(99).default(10).describe('With that rollout: the share of people that it answers.'),
  canary: z.array(Phone).max(200).default([]).describe('The numbers that an agent in canary answers, besides members.'),
  brake: z
    .strictObject({ replies: z.int().min(1).max(1000).default(30), minutes: z.int().min(1).max(1440).default(5) })
    .prefault({})
    .describe('After so many replies to one person in so many minutes, their messages are kept for people.'),
});
export type AgentSettings = z.infer<typeof AgentSettings>;

/** The percentage of the public that it answers. */
export function shareOf({ access, rollout, percentage }: Pick<AgentSettings, 'access' | 'rollout' | 'percentage'>) {
  return access === 'members' ? 0 : { canary: 0, percentage, everyone: 100 }[rollout];
}
