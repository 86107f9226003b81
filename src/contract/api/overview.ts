import { z } from 'zod';
import { AlertKind, DestinationKind, EmailDestination, WebhookDestination } from '../alert.ts';
import { endpoint } from './endpoint.ts';
import { ById, PageQuery, pageOf, Timestamp } from './shapes.ts';

const Rate = z.number().min(0).max(10);
const MessageRates = z
  .strictObject({ service: Rate, utility: Rate, authentication: Rate, marketing: Rate })
  .describe("US dollars for one of Meta's billable messages.");
export type MessageRates = z.infer<typeof MessageRates>;

/** Meta's rates for the United Arab Emirates from October 2026. They depend on the recipient's country. */
export const DEFAULT_RATES: MessageRates = {
  service: 0.0157,
  utility: 0.0157,
  authentication: 0.0157,
  marketing: 0.0576,
};

const Figures = z.object({
  conversations: z.number().describe("How often someone wrote for the first time, or after a day's silence."),
  handoffs: z.number(),
  replies: z.number(),
  medianReplyMs: z.number().nullable().describe('To within 5%. Null with no replies.'),
  slowReplyMs: z.number().nullable().describe('The 95th percentile.'),
  modelCost: z.number().describe('US dollars. The only figure that includes practice.'),
  practiceCost: z.number().describe('The part of `modelCost` that was practice.'),
  billed: z.record(z.string(), z.number()).describe("Meta's billable messages, by category."),
  messageCost: z.number().describe("An estimate in US dollars, at the workspace's rates."),
});
export type Figures = z.infer<typeof Figures>;

const Overview = z.object({
  timezone: z.string(),
  days: z.array(Figures.extend({ day: z.iso.date() })),
  total: Figures,
  rates: MessageRates,
  budget: z.object({ cap: z.number().optional(), spent: z.number(), isOver: z.boolean() }),
});
export type Overview = z.infer<typeof Overview>;

const Alert = z.object({
  id: z.uuid(),
  kind: AlertKind,
  subject: z.string(),
  text: z.string(),
  raisedAt: Timestamp,
  resolvedAt: Timestamp.nullable(),
});
export type Alert = z.infer<typeof Alert>;

const failure = z.string().nullable().describe('Why the latest try failed, if it did.');
const Destinations = z.object({
  email: z.object({ ...EmailDestination.omit({ password: true }).shape, hasPassword: z.boolean(), failure }).optional(),
  webhook: z.object({ url: z.string(), failure }).optional(),
});
export type Destinations = z.infer<typeof Destinations>;

const ByKind = z.object({ kind: DestinationKind });

export const overviewApi = {
  figures: endpoint({
    method: 'GET',
    path: '/overview',
    summary: "Get the figures of the last days, in the workspace's time zone, and the month's spend",
    access: 'admin',
    query: z.object({ days: z.coerce.number<number>().int().min(1).max(366).default(30) }),
    response: Overview,
    topics: ['settings'],
  }),
  setRates: endpoint({
    method: 'PUT',
    path: '/message-rates',
    summary: "Set the rates at which Meta's billable messages are estimated",
    access: 'admin',
    body: MessageRates,
  }),
  alerts: endpoint({
    method: 'GET',
    path: '/alerts',
    summary: 'List the alerts that are open, or those that are over, newest first',
    access: 'admin',
    query: PageQuery.extend({ state: z.enum(['open', 'over']).default('open') }),
    response: pageOf(Alert),
    topics: ['alerts'],
  }),
  dismiss: endpoint({
    method: 'POST',
    path: '/alerts/{id}/dismiss',
    summary: 'Dismiss an alert',
    access: 'admin',
    params: ById,
  }),
  destinations: endpoint({
    method: 'GET',
    path: '/alert-destinations',
    summary: 'Get where alerts are sent',
    access: 'admin',
    response: Destinations,
    topics: ['alerts'],
  }),
  setEmail: endpoint({
    method: 'PUT',
    path: '/alert-destinations/email',
    summary: 'Send alerts by email. A password that is left out stays, unless the server changes',
    access: 'admin',
    body: EmailDestination,
  }),
  setWebhook: endpoint({
    method: 'PUT',
    path: '/alert-destinations/webhook',
    summary: 'Send alerts to a webhook. A secret that is left out stays, unless the host changes',
    access: 'admin',
    body: WebhookDestination,
  }),
  removeDestination: endpoint({
    method: 'DELETE',
    path: '/alert-destinations/{kind}',
    summary: 'Stop sending alerts there',
    access: 'admin',
    params: ByKind,
  }),
  testDestination: endpoint({
    method: 'POST',
    path: '/alert-destinations/{kind}/test',
    summary: 'Send a test alert',
    access: 'admin',
    params: ByKind,
    response: z.object({ failure }),
  }),
};
