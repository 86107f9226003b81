import { z } from 'zod';
import { Email, Key, Name } from './basics.ts';
import { FollowUps } from './follow-ups.ts';
import { OfficeHours } from './hours.ts';
import { Texts } from './texts.ts';

/** JavaScript and PostgreSQL read an offset or an abbreviation differently: to one, BST is in Bangladesh. */
function isTimeZone(timeZone: string): boolean {
  if (!/\/|^(UTC|GMT)$/i.test(timeZone)) return false;
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const TimeZone = z.string().refine(isTimeZone, 'Name a time zone, such as "Asia/Dubai".');

export const WorkspaceSettings = z.strictObject({
  name: Name.optional().describe('Default: the slug.'),
  timezone: TimeZone.default('UTC'),
  embeddings: Key.optional().describe('An `api: openai` connection that makes search and recall hybrid.'),
  transcription: Key.optional().describe('An `api: openai` connection that turns voice notes into text.'),
  judge: Key.optional().describe("The connection that judges evals. In the console, the default is the agent's own."),
  evalBar: z.int().min(1).max(100).default(100).describe('The percentage of scenarios that a green run must pass.'),
  monthlyBudget: z
    .number()
    .positive()
    .optional()
    .describe("US dollars for models. At the cap, customers' conversations go to the inbox."),
  retentionDays: z
    .int('Write a whole number of days.')
    .min(7, 'Keep at least 7 days, as WhatsApp may deliver a message that late.')
    .max(36_500)
    .optional()
    .describe('Older messages are deleted, and so are customers who have been quiet for as long. Default: keep all.'),
  officeHours: OfficeHours.default([]),
  followUps: FollowUps.prefault({}),
  texts: Texts.default({}).describe('Fixed texts, rewritten in any language.'),
});
export type WorkspaceSettings = z.infer<typeof WorkspaceSettings>;

export const MAX_MEMBERS = 1000;

export const Role = z.enum(['owner', 'admin', 'staff']);
export type Role = z.infer<typeof Role>;

export const MemberSettings = z.strictObject({ email: Email, name: Name.optional(), role: Role.default('staff') });
export type MemberSettings = z.infer<typeof MemberSettings>;
