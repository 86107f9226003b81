import { z } from 'zod';
import { Email } from '../basics.ts';
import { Role } from '../workspace.ts';
import { endpoint } from './endpoint.ts';

const Account = z.object({ id: z.uuid(), email: z.string(), name: z.string(), ownsServer: z.boolean() });
export type Account = z.infer<typeof Account>;

const Membership = z.object({
  slug: z.string(),
  name: z.string(),
  suspended: z.boolean(),
  memberId: z.uuid(),
  role: Role,
});
export type Membership = z.infer<typeof Membership>;

export const accountsApi = {
  session: endpoint({
    method: 'GET',
    path: '/session',
    summary: 'Who is signed in, if anyone, and their workspaces',
    access: 'public',
    response: z.object({ account: Account.nullable(), workspaces: z.array(Membership) }),
    topics: ['members', 'settings'],
  }),
  signIn: endpoint({
    method: 'POST',
    path: '/session',
    summary: 'Sign in',
    access: 'public',
    body: z.strictObject({ email: Email, password: z.string().max(1000) }),
  }),
  signOut: endpoint({ method: 'DELETE', path: '/session', summary: 'Sign out', access: 'account' }),
};
