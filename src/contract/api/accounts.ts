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
  hasCustomers: z.boolean().describe('Whether any agent is public, or any customer has written.'),
});
export type Membership = z.infer<typeof Membership>;

const Password = z.string().max(128, 'Use at most 128 characters.');
export const NewPassword = Password.min(10, 'Use at least 10 characters.');

export const accountsApi = {
  session: endpoint({
    method: 'GET',
    path: '/session',
    summary: 'Who is signed in, if anyone, and their workspaces',
    access: 'public',
    response: z.object({
      account: Account.nullable(),
      workspaces: z.array(Membership),
      hasOwner: z.boolean().optional().describe("For a stranger: whether the owner's link has been used."),
    }),
    topics: ['members', 'settings'],
  }),
  signIn: endpoint({
    method: 'POST',
    path: '/session',
    summary: 'Sign in',
    access: 'public',
    body: z.strictObject({ email: Email, password: Password }),
  }),
  signOut: endpoint({ method: 'DELETE', path: '/session', summary: 'Sign out', access: 'account' }),
  changePassword: endpoint({
    method: 'PUT',
    path: '/account/password',
    summary: 'Change your password, which ends your other sessions',
    access: 'account',
    body: z.strictObject({ currentPassword: Password, newPassword: NewPassword }),
  }),
};
