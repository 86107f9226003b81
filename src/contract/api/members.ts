import { z } from 'zod';
import { Name } from '../basics.ts';
import { MemberSettings, Role } from '../workspace.ts';
import { endpoint } from './endpoint.ts';
import { IssuedLink } from './links.ts';
import { ById, PageQuery, pageOf, Timestamp } from './shapes.ts';

const Member = z.object({
  id: z.uuid(),
  email: z.string(),
  name: z.string(),
  role: Role,
  joined: z.boolean().describe('Whether an account has redeemed their invitation.'),
  invitedUntil: Timestamp.nullable(),
  createdAt: Timestamp,
});
export type Member = z.infer<typeof Member>;

export const membersApi = {
  list: endpoint({
    method: 'GET',
    path: '/members',
    summary: 'List the members, by email',
    access: 'staff',
    query: PageQuery,
    response: pageOf(Member),
    topics: ['members'],
  }),
  invite: endpoint({
    method: 'POST',
    path: '/invitations',
    summary: 'Make the link that lets a new member in, or one who has not joined yet',
    access: 'admin',
    body: MemberSettings,
    response: IssuedLink,
  }),
  change: endpoint({
    method: 'PATCH',
    path: '/members/{id}',
    summary: "Change a member's name or role",
    access: 'admin',
    params: ById,
    body: z.strictObject({ name: Name.optional(), role: Role.optional() }),
  }),
  remove: endpoint({
    method: 'DELETE',
    path: '/members/{id}',
    summary: 'Remove a member, which ends their access at once',
    access: 'admin',
    params: ById,
  }),
};
