import { z } from 'zod';
import { Key, WebAddress } from '../basics.ts';
import { Temperature } from '../lead.ts';
import { ByAgent } from './agents.ts';
import { endpoint } from './endpoint.ts';
import { ByKey } from './settings.ts';
import { VersionOrDraft } from './versions.ts';

const GateStep = z.object({
  step: z.enum(['evals', 'received', 'answered', 'delivered', 'lead', 'synced', 'assigned', 'graded']),
  done: z.boolean(),
  detail: z.string().describe('What was seen, or what is still needed.'),
});
export type GateStep = z.infer<typeof GateStep>;

const Gate = z.object({
  open: z.boolean(),
  steps: z.array(GateStep).describe('None for a change that the gate does not guard.'),
  lead: z.object({ id: z.uuid(), temperature: Temperature }).optional().describe("The live test's."),
});
export type Gate = z.infer<typeof Gate>;

const VersionFigures = z.object({
  version: z.int(),
  turns: z.int(),
  errors: z.int(),
  guardStops: z.int(),
  handoffs: z.int(),
});

export const rolloutApi = {
  gate: endpoint({
    method: 'GET',
    path: '/agents/{agent}/gate',
    summary: 'See what is still needed to widen the rollout, or to publish',
    access: 'admin',
    params: ByAgent,
    query: z.object({ publish: VersionOrDraft.optional().describe('The draft, or a version to roll back to.') }),
    response: Gate,
    topics: ['evals', 'settings', 'knowledge'],
  }),
  confirmGrade: endpoint({
    method: 'PUT',
    path: '/agents/{agent}/gate/grade',
    summary: "Confirm that the live test's lead has the right grade",
    access: 'admin',
    params: ByAgent,
    body: z.strictObject({ id: z.uuid(), temperature: Temperature }),
  }),
  byVersion: endpoint({
    method: 'GET',
    path: '/agents/{agent}/activity/versions',
    summary: "Count each version's turns, errors, guard stops and handoffs over the last 7 days",
    access: 'admin',
    params: ByAgent,
    response: z.array(VersionFigures),
  }),
  forwarding: endpoint({
    method: 'GET',
    path: '/channels/{key}/forwarding',
    summary: 'See where a WhatsApp channel forwards, and how many webhooks have yet to get there',
    access: 'admin',
    params: ByKey,
    response: z.object({ forwardTo: z.string().optional(), waiting: z.int(), failing: z.boolean() }),
    topics: ['settings', 'alerts'],
  }),
  webhookTarget: endpoint({
    method: 'GET',
    path: '/channels/{key}/webhook-target',
    summary: "Ask Meta where the number's webhooks go now",
    access: 'admin',
    params: ByKey,
    response: z.object({ address: z.string().optional(), problem: z.string().optional(), callbackUrl: z.string() }),
  }),
  forward: endpoint({
    method: 'PUT',
    path: '/channels/{key}/forwarding',
    summary: 'Send the old bot a harmless signed webhook and, if it takes it, forward there from now on',
    access: 'admin',
    params: ByKey,
    body: z.strictObject({ forwardTo: WebAddress }),
  }),
};

const kept = { access: 'admin', query: z.object({ agent: Key.optional() }) } as const;

/** Customers who wrote while an agent was in canary, switched off, over budget or failing, and whom it now answers. */
export const keptApi = {
  count: endpoint({
    ...kept,
    method: 'GET',
    path: '/kept',
    summary: 'Count the customers who wrote while an agent was not answering them, now that it does',
    response: z.object({
      answerable: z.int(),
      tooLate: z.int().describe("Their channel's window has closed, or it is not connected."),
    }),
    topics: ['settings'],
  }),
  answer: endpoint({ ...kept, method: 'POST', path: '/kept/hand-back', summary: 'Have it answer those that it can' }),
  resolve: endpoint({ ...kept, method: 'POST', path: '/kept/resolve', summary: 'Mark them all as dealt with' }),
};
