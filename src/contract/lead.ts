import { z } from 'zod';
import { SigningSecret } from './alert.ts';
import { Email, Key, LanguageCode, Name, Secret, WebAddress } from './basics.ts';

export const Temperature = z.enum(['hot', 'warm', 'cold']);
export type Temperature = z.infer<typeof Temperature>;

const Detail = z.string().trim().max(300).optional();

/** What the agent has learned. A field that is left out keeps its earlier value. */
export const LeadInput = z.object({
  name: Detail,
  phone: Detail.describe('Only a number that they typed.'),
  email: Detail,
  service: Detail.describe('What they are interested in.'),
  budget: Detail,
  timeline: Detail,
  note: z.string().trim().max(1500).optional().describe('What is new since your last call, for the team.'),
  temperature: Temperature,
  reason: Detail.describe('Why this temperature.'),
});
export type LeadInput = z.infer<typeof LeadInput>;

export const DETAIL_LABELS = {
  name: 'Name',
  typedPhone: 'Phone',
  email: 'Email',
  service: 'Service',
  budget: 'Budget',
  timeline: 'Timeline',
} as const;

export const ApplicationInput = z.object({
  name: Detail,
  email: Detail,
  role: Detail.describe('The job that they want.'),
  note: z.string().trim().max(1500).optional().describe('Their experience, for the recruiter.'),
});
export type ApplicationInput = z.infer<typeof ApplicationInput>;

const Label = z.string().trim().min(1).max(100);

export const CRMS = {
  leadrat: { label: 'LeadRat', baseUrl: 'https://connect.leadrat.com/api/v1' },
  hubspot: { label: 'HubSpot', baseUrl: 'https://api.hubapi.com' },
} as const;

/** With `kind: none`, the Leads page is the CRM. */
export const CrmSettings = z.strictObject({
  kind: z.enum(['leadrat', 'hubspot', 'none']).default('none'),
  baseUrl: WebAddress.optional().describe("Default: the CRM's own address."),
  tenant: z
    .string()
    .trim()
    .regex(/^[\w-]{0,100}$/, 'Write only the subdomain of your LeadRat account: "palm" for palm.leadrat.com.')
    .default(''),
  apiKey: Secret.describe("LeadRat's API key, or HubSpot's service key."),
  secretKey: Secret.describe('LeadRat only.'),
  timeoutMs: z.int().min(100).max(120_000).default(20_000).describe('The deadline of one request.'),
  leadSource: Label.default('direct').describe("LeadRat's source for a new lead."),
  statuses: z.partialRecord(Temperature, Label).default({}).describe('The LeadRat status for each temperature.'),
  subSources: z.partialRecord(Temperature, Label).default({}).describe('The LeadRat sub-source for each temperature.'),
});
export type CrmSettings = z.infer<typeof CrmSettings>;

export const ConsultantSettings = z.strictObject({
  name: Name,
  email: Email.optional().describe('The member with this address can ask the agent about their leads.'),
  languages: z.array(LanguageCode).max(30).default([]).describe('None means any.'),
  services: z.array(Label).max(50).default([]).describe("Words to find in a lead's service. None means any."),
  away: z.boolean().default(false).describe('Gets no new leads, and keeps those they have.'),
  default: z.boolean().default(false).describe('Gets the leads that nobody else fits.'),
  crmUser: z.string().trim().max(100).optional().describe("The CRM's ID of this user."),
});
export type ConsultantSettings = z.infer<typeof ConsultantSettings>;

export const EventType = z.enum([
  'lead.created',
  'lead.updated',
  'handoff.started',
  'application.created',
  'application.updated',
]);
export type EventType = z.infer<typeof EventType>;

export const WebhookSettings = z.strictObject({
  url: WebAddress,
  signingSecret: Secret.pipe(z.union([SigningSecret, z.literal('')], 'Write "whsec_" and 24 to 64 bytes in base64.')),
  accessToken: Secret.describe('Sent as a bearer token, for receivers that cannot check a signature.'),
  events: z.array(EventType).min(1, 'Choose an event.').default(EventType.options),
});
export type WebhookSettings = z.infer<typeof WebhookSettings>;

/** The workspace file's sections on leads. */
export const LeadSections = z.object({
  crm: CrmSettings.optional(),
  consultants: z.record(Key, ConsultantSettings).default({}),
  webhooks: z.record(Key, WebhookSettings).default({}),
  recruiter: Email.optional().describe("Is emailed each application, through the alerts' mail server."),
});
