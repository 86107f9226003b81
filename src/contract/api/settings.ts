import { z } from 'zod';
import { Key } from '../basics.ts';
import { Finding, SlackSettings, WhatsAppSettings } from '../channel.ts';
import { ModelSettings } from '../model.ts';
import { WorkspaceSettings } from '../workspace.ts';
import { changesTo } from './changes.ts';
import { endpoint } from './endpoint.ts';
import { PageQuery, pageOf, Timestamp } from './shapes.ts';

export const ByKey = z.object({ key: Key });

const secrets = z.record(z.string(), z.boolean()).describe('Whether each secret is set. Its value never leaves.');
const enabled = z.boolean().optional();
const HOW_CHANGES_WORK = 'What is left out stays, null puts back a default, and a new host clears the secrets';

const ModelConnection = z.object({
  key: z.string(),
  enabled: z.boolean(),
  failing: z.boolean().describe('Whether it has an open alert.'),
  agents: z.array(z.string()).describe('The agents whose published version uses it.'),
  settings: z.object(ModelSettings.omit({ apiKey: true }).shape),
  secrets,
});
export type ModelConnection = z.infer<typeof ModelConnection>;

const Channel = z.object({
  key: z.string(),
  kind: z.enum(['whatsapp', 'slack']),
  agent: z.string().optional(),
  state: z.enum(['connected', 'not-connected', 'paused', 'off']),
  pausedReason: z.string().nullable(),
  callbackUrl: z.string().describe('Where the other side must send its events.'),
  manifest: z.string().optional().describe('For Slack: the JSON from which to create the app.'),
  settings: z.record(z.string(), z.union([z.string(), z.number()])),
  secrets,
});
export type Channel = z.infer<typeof Channel>;

/** The nouns of the actions that each filter of the audit log shows. */
export const AUDIT_AREAS = {
  settings: ['workspace', 'channel', 'model', 'alert', 'alert-destination', 'message-rates'],
  agents: ['agent', 'scenario', 'document', 'documents'],
  access: ['member', 'api-key', 'link', 'matter'],
  handoffs: ['handoff', 'conversation', 'message', 'person'],
  leads: ['lead', 'leads', 'application', 'consultant', 'crm', 'webhook', 'recruiter'],
  tools: ['tool'],
};
export const AuditArea = z.enum(Object.keys(AUDIT_AREAS) as (keyof typeof AUDIT_AREAS)[]);
export type AuditArea = z.infer<typeof AuditArea>;

const AuditEntry = z.object({
  id: z.number(),
  at: Timestamp,
  actor: z.string(),
  action: z.string().describe('A noun and a past verb, such as `channel.changed`.'),
  subject: z.string(),
  detail: z.record(z.string(), z.unknown()),
});
export type AuditEntry = z.infer<typeof AuditEntry>;

export const settingsApi = {
  general: endpoint({
    method: 'GET',
    path: '/settings',
    summary: "Get the workspace's general settings",
    access: 'admin',
    response: z.object(WorkspaceSettings.shape),
    topics: ['settings'],
  }),
  changeGeneral: endpoint({
    method: 'PATCH',
    path: '/settings',
    summary: 'Change the general settings. What is left out stays, and null puts back a default',
    access: 'admin',
    body: z.strictObject(changesTo(WorkspaceSettings.shape)),
  }),
  export: endpoint({
    method: 'GET',
    path: '/export',
    summary: 'Download the workspace as a workspace file, without its secrets',
    access: 'admin',
    produces: 'file',
  }),
  auditLog: endpoint({
    method: 'GET',
    path: '/audit-log',
    summary: 'List what was done, newest first',
    access: 'admin',
    query: PageQuery.extend({
      area: AuditArea.optional(),
      search: z.string().trim().max(200).optional().describe('Part of the actor, the action or the subject.'),
    }),
    response: pageOf(AuditEntry),
    topics: ['settings', 'members', 'alerts'],
  }),
};

const foundKey = z
  .string()
  .max(100)
  .nullish()
  .describe("A variable of the server's environment whose key and host to use. Only the server's owner may name one.");

export const modelsApi = {
  list: endpoint({
    method: 'GET',
    path: '/models',
    summary: 'List the model connections',
    access: 'admin',
    response: z.array(ModelConnection),
    topics: ['settings'],
  }),
  add: endpoint({
    method: 'POST',
    path: '/models',
    summary: 'Add a model connection',
    access: 'admin',
    body: z.strictObject({ key: Key, foundKey, ...changesTo(ModelSettings.shape) }),
    response: ByKey,
  }),
  change: endpoint({
    method: 'PATCH',
    path: '/models/{key}',
    summary: `Change a model connection. ${HOW_CHANGES_WORK}`,
    access: 'admin',
    params: ByKey,
    body: z.strictObject({ enabled, foundKey, ...changesTo(ModelSettings.shape) }),
  }),
  test: endpoint({
    method: 'POST',
    path: '/models/{key}/test',
    summary: 'Make one short call to a model, without its fallback',
    access: 'admin',
    params: ByKey,
    response: z.object({
      ok: z.boolean(),
      text: z.string().describe('The reply, or why there is none.'),
      ms: z.number(),
      cost: z.number(),
    }),
  }),
};

export const channelsApi = {
  list: endpoint({
    method: 'GET',
    path: '/channels',
    summary: 'List the channels, and the agents that could answer one',
    access: 'admin',
    response: z.object({
      channels: z.array(Channel),
      agents: z.array(z.object({ key: z.string(), name: z.string() })),
    }),
    topics: ['settings'],
  }),
  add: endpoint({
    method: 'POST',
    path: '/channels',
    summary: 'Add a channel, which is not connected until it has its credentials',
    access: 'admin',
    body: z.strictObject({ key: Key, kind: Channel.shape.kind, agent: Key }),
    response: ByKey,
  }),
  change: endpoint({
    method: 'PATCH',
    path: '/channels/{key}',
    summary: `Change a channel. ${HOW_CHANGES_WORK}`,
    access: 'admin',
    params: ByKey,
    body: z.strictObject({
      enabled,
      agent: Key.optional(),
      ...changesTo({ ...WhatsAppSettings.omit({ kind: true }).shape, ...SlackSettings.omit({ kind: true }).shape }),
    }),
  }),
  check: endpoint({
    method: 'POST',
    path: '/channels/{key}/check',
    summary: 'Ask the other side what is wrong with a connection. It sends no message',
    access: 'admin',
    params: ByKey,
    response: z.array(Finding),
  }),
  resume: endpoint({
    method: 'POST',
    path: '/channels/{key}/resume',
    summary: 'Let a paused channel send again',
    access: 'admin',
    params: ByKey,
  }),
};
