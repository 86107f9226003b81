import { z } from 'zod';
import { Key, Name } from '../basics.ts';
import { MatterSettings } from '../matter.ts';
import { endpoint } from './endpoint.ts';
import { PageQuery, pageOf } from './shapes.ts';

const Matter = z.object({
  key: z.string(),
  name: z.string(),
  restricted: z.boolean(),
  members: z.array(z.object({ id: z.uuid(), name: z.string(), email: z.string() })),
});
export type Matter = z.infer<typeof Matter>;

const ByMatter = z.object({ matter: Key });
const ByMember = ByMatter.extend({ id: z.uuid() });

/** To anyone who is not in a matter, whatever their role, it is not found. */
export const mattersApi = {
  list: endpoint({
    method: 'GET',
    path: '/matters',
    summary: 'List the matters that you are in, by key',
    access: 'staff',
    query: PageQuery.extend({
      search: z.string().max(200).optional(),
      state: z.enum(['open', 'closed']).default('open'),
    }),
    response: pageOf(Matter),
    topics: ['settings'],
  }),
  add: endpoint({
    method: 'POST',
    path: '/matters',
    summary: 'Open a matter, with you as its only member',
    access: 'staff',
    body: MatterSettings.omit({ members: true }),
    response: z.object({ key: z.string() }),
  }),
  get: endpoint({
    method: 'GET',
    path: '/matters/{matter}',
    summary: 'Read one of your matters',
    access: 'staff',
    params: ByMatter,
    response: Matter,
    topics: ['settings'],
  }),
  change: endpoint({
    method: 'PATCH',
    path: '/matters/{matter}',
    summary: 'Rename or restrict one of your matters',
    access: 'staff',
    params: ByMatter,
    body: z.strictObject({ name: Name.optional(), restricted: z.boolean().optional() }),
  }),
  close: endpoint({
    method: 'PUT',
    path: '/matters/{matter}/closure',
    summary: 'Close one of your matters. Nothing of it can be read until it is reopened, and nothing is deleted',
    access: 'staff',
    params: ByMatter,
  }),
  reopen: endpoint({
    method: 'DELETE',
    path: '/matters/{matter}/closure',
    summary: 'Reopen a closed matter that you are on',
    access: 'staff',
    params: ByMatter,
  }),
  grant: endpoint({
    method: 'PUT',
    path: '/matters/{matter}/members/{id}',
    summary: 'Add a member to one of your matters',
    access: 'staff',
    params: ByMember,
  }),
  revoke: endpoint({
    method: 'DELETE',
    path: '/matters/{matter}/members/{id}',
    summary: 'Take a member off one of your matters',
    access: 'staff',
    params: ByMember,
  }),
};
