import { z } from 'zod';
import { LeadInput } from './lead.ts';

export const Mode = z.enum(['customer', 'member', 'practice']);
export type Mode = z.infer<typeof Mode>;

export const Practice = z.object({
  as: z.enum(['customer', 'member']),
  version: z.enum(['draft', 'published']),
  /** The member who practises. The command line is nobody. */
  by: z.string().optional(),
  /** What tools answer, by name, since practice calls none. */
  results: z.record(z.string(), z.string()).optional(),
  /** What is already on file, for a returning lead. */
  lead: LeadInput.optional(),
  hiddenNumber: z.boolean().optional(),
  /** Who has the lead, or gets it. Default: whoever is next in turn. */
  consultant: z.string().optional(),
  /** A connection that answers in place of the agent's own. */
  model: z.string().optional(),
});
export type Practice = z.infer<typeof Practice>;

/** Why a conversation needs attention, as the inbox puts it. */
export const ATTENTION = {
  'turn-failed': 'The agent could not answer',
  'send-failed': 'A message did not reach them',
  'window-closed': 'Their message came too late for a free reply',
  canary: 'They wrote while the agent was not live for them',
  'switched-off': 'They wrote while the agent was switched off',
  budget: "They wrote while the month's model budget was spent",
  'no-access': 'They no longer have access',
  loop: 'Too many replies in a row: this may be another bot',
} as const;
export type Attention = keyof typeof ATTENTION;

/** The reasons that pass with a change of settings, after which the agent can catch up. */
export const KEPT: Attention[] = ['canary', 'switched-off', 'budget'];
/** So it can after a failed turn. That flag outlasts a later answer, as the apology has promised them a person. */
export const mayCatchUp = (attention: Attention | undefined): boolean =>
  attention === 'turn-failed' || KEPT.some((kept) => kept === attention);

export const DeliveryState = z.enum([
  'queued',
  'sending',
  'unknown',
  'accepted',
  'sent',
  'delivered',
  'read',
  'failed',
  'cancelled',
]);
export type DeliveryState = z.infer<typeof DeliveryState>;

export const Outcome = z.enum(['answered', 'fixed', 'failed', 'dropped']);
export type Outcome = z.infer<typeof Outcome>;
