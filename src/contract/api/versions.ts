import { z } from 'zod';
import { AgentConfig } from '../agent.ts';
import { ByAgent, Override } from './agents.ts';
import { changesTo } from './changes.ts';
import { endpoint } from './endpoint.ts';
import { PageQuery, pageOf, Timestamp } from './shapes.ts';

const Difference = z.object({ field: z.string(), before: z.unknown().optional(), after: z.unknown().optional() });
export type Difference = z.infer<typeof Difference>;

const VersionNumber = z.coerce.number<number>().int().min(1).max(1_000_000_000);

export const VersionOrDraft = z.union([z.literal('draft'), VersionNumber], 'Give a version\'s number, or "draft".');
export type VersionOrDraft = z.infer<typeof VersionOrDraft>;

const Published = z.object({ version: z.int() });

export const versionsApi = {
  editDraft: endpoint({
    method: 'PATCH',
    path: '/agents/{agent}/draft',
    summary: 'Edit the draft, which starts as a copy of the published version',
    access: 'admin',
    params: ByAgent,
    body: z.strictObject(changesTo(AgentConfig.shape)),
  }),
  startDraft: endpoint({
    method: 'POST',
    path: '/agents/{agent}/draft',
    summary: 'Start the draft as a copy of an earlier version, unless there is one',
    access: 'admin',
    params: ByAgent,
    body: z.strictObject({ from: VersionNumber }),
  }),
  discardDraft: endpoint({
    method: 'DELETE',
    path: '/agents/{agent}/draft',
    summary: 'Discard the draft',
    access: 'admin',
    params: ByAgent,
  }),
  publish: endpoint({
    method: 'POST',
    path: '/agents/{agent}/versions',
    summary: 'Publish the draft as the next version',
    access: 'admin',
    params: ByAgent,
    body: z.strictObject({ override: Override }),
    response: Published,
  }),
  list: endpoint({
    method: 'GET',
    path: '/agents/{agent}/versions',
    summary: 'List the versions, newest first',
    access: 'admin',
    params: ByAgent,
    query: PageQuery,
    response: pageOf(z.object({ number: z.int(), publishedBy: z.string(), publishedAt: Timestamp })),
    topics: ['settings'],
  }),
  compare: endpoint({
    method: 'GET',
    path: '/agents/{agent}/comparison',
    summary: 'Compare two versions, or one with the draft',
    access: 'admin',
    params: ByAgent,
    query: z.object({ from: VersionOrDraft, to: VersionOrDraft }),
    response: z.object({ differences: z.array(Difference) }),
    topics: ['settings'],
  }),
  rollBack: endpoint({
    method: 'POST',
    path: '/agents/{agent}/rollback',
    summary: "Publish an earlier version's content as the next version",
    access: 'admin',
    params: ByAgent,
    body: z.strictObject({ to: VersionNumber, override: Override }),
    response: Published,
  }),
};
