import { z } from 'zod';
import { CrmSettings, Temperature } from '../lead.ts';
import { Referral } from '../message.ts';
import { endpoint } from './endpoint.ts';
import { ById, PageQuery, pageOf, Timestamp } from './shapes.ts';

const Text = z.string().nullable();
const Named = z.object({ id: z.uuid(), name: z.string() });
const topics = ['leads'] as const;

export const SyncState = z.enum(['synced', 'pending', 'failed', 'unsent']);
export type SyncState = z.infer<typeof SyncState>;

export const LeadFilter = z.object({
  temperature: Temperature.optional(),
  consultant: z.union([z.uuid(), z.literal('none')]).optional(),
  sync: SyncState.optional(),
  search: z.string().trim().max(200).optional().describe('Part of the name, number, email or service.'),
});
export type LeadFilter = z.infer<typeof LeadFilter>;

const LeadSummary = z.object({
  id: z.uuid(),
  conversationId: z.uuid().nullable(),
  name: Text,
  phone: Text,
  email: Text,
  service: Text,
  budget: Text,
  timeline: Text,
  temperature: Temperature,
  consultant: Named.nullable(),
  sync: SyncState.describe('`unsent` was filed or changed while there was no CRM.'),
  createdAt: Timestamp,
  updatedAt: Timestamp,
});
export type LeadSummary = z.infer<typeof LeadSummary>;

const LeadDetails = LeadSummary.extend({
  whatsAppPhone: Text,
  language: z.string(),
  referral: Referral.nullable(),
  nudgedAt: Timestamp.nullable(),
  syncedAt: Timestamp.nullable(),
  crmFailure: Text,
  nextTryAt: Timestamp.nullable(),
  notes: z
    .array(
      z.object({
        id: z.uuid(),
        temperature: Temperature,
        reason: Text,
        text: Text,
        learned: z.partialRecord(z.string(), z.string()),
        at: Timestamp,
      }),
    )
    .describe('One for each grading, newest first.'),
});
export type LeadDetails = z.infer<typeof LeadDetails>;

const Application = z.object({
  id: z.uuid(),
  conversationId: z.uuid().nullable(),
  name: Text,
  phone: Text,
  email: Text,
  role: Text,
  notes: z.array(z.string()),
  cv: z.object({ id: z.uuid(), conversationId: z.uuid(), name: Text }).nullable().describe("A conversation's file."),
  updatedAt: Timestamp,
});
export type Application = z.infer<typeof Application>;

export const leadsApi = {
  list: endpoint({
    method: 'GET',
    path: '/leads',
    summary: 'List the leads whose conversations you may see, latest first',
    access: 'staff',
    query: PageQuery.extend(LeadFilter.shape),
    response: pageOf(LeadSummary),
    topics,
  }),
  summary: endpoint({
    method: 'GET',
    path: '/leads/summary',
    summary: 'Count leads by temperature and by sync state, and name the consultants',
    access: 'staff',
    query: LeadFilter.extend({
      days: z.coerce.number<number>().int().min(1).max(366).optional().describe('Filed in the last so many days.'),
    }),
    response: z.object({
      temperatures: z.record(Temperature, z.int()),
      syncs: z.record(SyncState, z.int()),
      consultants: z.array(Named),
      crm: CrmSettings.shape.kind.unwrap(),
    }),
    topics,
  }),
  export: endpoint({
    method: 'GET',
    path: '/leads/export',
    summary: 'Download leads as CSV',
    access: 'staff',
    query: LeadFilter,
    produces: 'file',
  }),
  syncAll: endpoint({
    method: 'POST',
    path: '/leads/sync',
    summary: 'Send the CRM every lead that has failed or was never sent',
    access: 'admin',
  }),
  get: endpoint({
    method: 'GET',
    path: '/leads/{id}',
    summary: 'Get a lead with its notes',
    access: 'staff',
    params: ById,
    response: LeadDetails,
    topics,
  }),
  assign: endpoint({
    method: 'PUT',
    path: '/leads/{id}/consultant',
    summary: 'Give a lead to another consultant, in a workspace with no CRM',
    access: 'admin',
    params: ById,
    body: z.strictObject({ consultantId: z.uuid() }),
  }),
  sync: endpoint({
    method: 'POST',
    path: '/leads/{id}/sync',
    summary: 'Send a lead to the CRM now',
    access: 'staff',
    params: ById,
  }),
  applications: endpoint({
    method: 'GET',
    path: '/applications',
    summary: 'List the job applications whose conversations you may see, latest first',
    access: 'staff',
    query: PageQuery,
    response: pageOf(Application),
    topics,
  }),
};
