import { z } from 'zod';
import { Email, Key, Name } from '../basics.ts';
import { TimeZone } from '../workspace.ts';
import { endpoint } from './endpoint.ts';
import { IssuedLink } from './links.ts';
import { PageQuery, pageOf } from './shapes.ts';

const WorkspaceSummary = z.object({
  slug: z.string(),
  name: z.string(),
  suspended: z.boolean(),
  connectedChannels: z.int(),
  openAlerts: z.int(),
  waiting: z.int().describe("Customers' conversations that wait for a person."),
  spend: z.number().describe('US dollars on models this month, by its own time zone.'),
});
export type WorkspaceSummary = z.infer<typeof WorkspaceSummary>;

const Starter = z.object({ key: z.string(), name: z.string(), description: z.string() });
export type Starter = z.infer<typeof Starter>;

const FoundKey = z.object({ variable: z.string(), label: z.string(), baseUrl: z.string(), model: z.string() });
export type FoundKey = z.infer<typeof FoundKey>;

const BySlug = z.object({ slug: Key });
const Naming = z.strictObject({ name: Name, slug: Key });

export const serverApi = {
  starters: endpoint({
    method: 'GET',
    path: '/server/starters',
    summary: "List the starters, and which model keys the server's environment holds",
    access: 'server-owner',
    response: z.object({ starters: z.array(Starter), foundKeys: z.array(FoundKey) }),
  }),
  list: endpoint({
    method: 'GET',
    path: '/server/workspaces',
    summary: 'List every workspace with its health, waiting conversations and spend',
    access: 'server-owner',
    query: PageQuery,
    response: pageOf(WorkspaceSummary),
  }),
  create: endpoint({
    method: 'POST',
    path: '/server/workspaces',
    summary: 'Create a workspace from a starter, with you as its owner',
    access: 'server-owner',
    body: Naming.extend({
      starter: Key,
      timezone: TimeZone.optional().describe("Default: the starter's."),
      foundKey: z
        .strictObject({ variable: z.string().max(100), model: z.string().trim().min(1, 'Name the model.').max(200) })
        .optional()
        .describe("Gives the starter's model a key from the server's environment."),
    }),
    response: z.object({ slug: z.string(), agent: z.string() }),
  }),
  copy: endpoint({
    method: 'POST',
    path: '/server/workspaces/{slug}/copies',
    summary: 'Copy a workspace, without its secrets, members or conversations',
    access: 'server-owner',
    params: BySlug,
    body: Naming,
  }),
  change: endpoint({
    method: 'PATCH',
    path: '/server/workspaces/{slug}',
    summary: 'Suspend or resume a workspace',
    access: 'server-owner',
    params: BySlug,
    body: z.strictObject({ suspended: z.boolean() }),
  }),
  delete: endpoint({
    method: 'DELETE',
    path: '/server/workspaces/{slug}',
    summary: 'Delete a workspace and all that it holds',
    access: 'server-owner',
    params: BySlug,
  }),
  inviteOwner: endpoint({
    method: 'POST',
    path: '/server/workspaces/{slug}/invitations',
    summary: 'Invite an owner, such as yourself, to any workspace. Its audit log records this',
    access: 'server-owner',
    params: BySlug,
    body: z.strictObject({ email: Email }),
    response: IssuedLink,
  }),
};
