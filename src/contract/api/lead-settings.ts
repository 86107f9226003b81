import { z } from 'zod';
import { Email, Key } from '../basics.ts';
import { Finding } from '../channel.ts';
import { ConsultantSettings, CrmSettings, WebhookSettings } from '../lead.ts';
import { changesTo } from './changes.ts';
import { endpoint } from './endpoint.ts';
import { ByKey } from './settings.ts';

const topics = ['leads'] as const;
const HOW_CHANGES_WORK = 'What is left out stays, null puts back a default, and a new host clears the secrets';

const CrmConnection = z.object({
  settings: z.object(CrmSettings.omit({ apiKey: true, secretKey: true }).shape),
  secrets: z.object({ apiKey: z.boolean(), secretKey: z.boolean() }).describe('Whether each is set.'),
});
export type CrmConnection = z.infer<typeof CrmConnection>;

const ListedConsultant = z.object({ key: z.string(), ...ConsultantSettings.shape, leads: z.int() });
export type ListedConsultant = z.infer<typeof ListedConsultant>;

const ListedWebhook = z.object({
  key: z.string(),
  enabled: z.boolean(),
  failure: z.string().nullable().describe('Why the latest try failed, if it did.'),
  settings: z.object(WebhookSettings.pick({ url: true, events: true }).shape),
  secrets: z.record(z.string(), z.boolean()).describe('Whether each is set.'),
});
export type ListedWebhook = z.infer<typeof ListedWebhook>;

const TemplateStates = z.array(
  z.object({
    channel: z.string(),
    problem: z.string().optional().describe('Why Meta could not be asked just now.'),
    templates: z.array(
      z.object({
        name: z.string(),
        language: z.string(),
        status: z.string(),
        isPlain: z.boolean().describe('It needs no values.'),
      }),
    ),
  }),
);
export type TemplateStates = z.infer<typeof TemplateStates>;

export const crmApi = {
  get: endpoint({
    method: 'GET',
    path: '/crm',
    summary: "Get the CRM's connection",
    access: 'admin',
    response: CrmConnection,
    topics,
  }),
  change: endpoint({
    method: 'PATCH',
    path: '/crm',
    summary: `Change the CRM's connection. ${HOW_CHANGES_WORK}`,
    access: 'admin',
    body: z.strictObject(changesTo(CrmSettings.shape)),
  }),
  check: endpoint({
    method: 'POST',
    path: '/crm/check',
    summary: 'Ask the CRM what is wrong with the connection. It writes nothing',
    access: 'admin',
    response: z.array(Finding),
  }),
  users: endpoint({
    method: 'GET',
    path: '/crm/users',
    summary: "List the CRM's active users",
    access: 'admin',
    response: z.array(z.object({ id: z.string(), name: z.string(), email: z.string().optional() })),
  }),
  importUsers: endpoint({
    method: 'POST',
    path: '/crm/users/import',
    summary: "Make consultants of the CRM's users. One who has a user's email already is linked to that user",
    access: 'admin',
    body: z.strictObject({ ids: z.array(z.string().max(100)).min(1, 'Choose a user.').max(200) }),
  }),
};

export const consultantsApi = {
  list: endpoint({
    method: 'GET',
    path: '/consultants',
    summary: 'List the consultants by name, and the recruiter',
    access: 'admin',
    response: z.object({ consultants: z.array(ListedConsultant), recruiter: z.string().nullable() }),
    topics,
  }),
  add: endpoint({
    method: 'POST',
    path: '/consultants',
    summary: 'Add a consultant',
    access: 'admin',
    body: z.strictObject({ ...changesTo(ConsultantSettings.shape), name: ConsultantSettings.shape.name }),
    response: ByKey,
  }),
  change: endpoint({
    method: 'PATCH',
    path: '/consultants/{key}',
    summary: 'Change a consultant. What is left out stays, and null puts back a default',
    access: 'admin',
    params: ByKey,
    body: z.strictObject(changesTo(ConsultantSettings.shape)),
  }),
  remove: endpoint({
    method: 'DELETE',
    path: '/consultants/{key}',
    summary: 'Take a consultant out of the directory',
    access: 'admin',
    params: ByKey,
  }),
  setRecruiter: endpoint({
    method: 'PUT',
    path: '/recruiter',
    summary: 'Say who is emailed each job application',
    access: 'admin',
    body: z.strictObject({ email: Email.nullable() }),
  }),
};

export const webhooksApi = {
  list: endpoint({
    method: 'GET',
    path: '/webhooks',
    summary: 'List the webhooks that are told of leads, handoffs and applications',
    access: 'admin',
    response: z.array(ListedWebhook),
    topics,
  }),
  add: endpoint({
    method: 'POST',
    path: '/webhooks',
    summary: 'Add a webhook',
    access: 'admin',
    body: WebhookSettings.extend({ key: Key }),
  }),
  change: endpoint({
    method: 'PATCH',
    path: '/webhooks/{key}',
    summary: `Change a webhook. ${HOW_CHANGES_WORK}`,
    access: 'admin',
    params: ByKey,
    body: z.strictObject({ enabled: z.boolean().optional(), ...changesTo(WebhookSettings.shape) }),
  }),
  remove: endpoint({
    method: 'DELETE',
    path: '/webhooks/{key}',
    summary: 'Remove a webhook, with the events that wait for it',
    access: 'admin',
    params: ByKey,
  }),
  test: endpoint({
    method: 'POST',
    path: '/webhooks/{key}/test',
    summary: 'Send a webhook one event of the type `webhook.test`',
    access: 'admin',
    params: ByKey,
    response: z.object({ failure: z.string().nullable() }),
  }),
};

export const followUpsApi = {
  templates: endpoint({
    method: 'GET',
    path: '/follow-ups/templates',
    summary: "List each WhatsApp number's templates, with Meta's verdict on each",
    access: 'admin',
    response: TemplateStates,
  }),
  refresh: endpoint({
    method: 'POST',
    path: '/follow-ups/templates/refresh',
    summary: 'Ask Meta for them again',
    access: 'admin',
    response: TemplateStates,
  }),
};
