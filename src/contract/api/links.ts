import { z } from 'zod';
import { Email, Name } from '../basics.ts';
import { Role } from '../workspace.ts';
import { NewPassword } from './accounts.ts';
import { endpoint } from './endpoint.ts';
import { Timestamp } from './shapes.ts';

export const IssuedLink = z.object({ url: z.url().describe('Shown this once.'), expiresAt: Timestamp });
export type IssuedLink = z.infer<typeof IssuedLink>;

const Token = z.string().max(200).describe('What follows the # in the link.');

const Offer = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('owner') }),
  z.object({ kind: z.literal('invitation'), workspace: z.string(), email: z.string(), name: z.string(), role: Role }),
  z.object({ kind: z.literal('reset'), email: z.string() }),
]);
export type Offer = z.infer<typeof Offer>;

export const linksApi = {
  read: endpoint({
    method: 'POST',
    path: '/links/read',
    summary: 'See what a one-time link offers, without using it',
    access: 'public',
    body: z.strictObject({ token: Token }),
    response: Offer,
  }),
  redeem: endpoint({
    method: 'POST',
    path: '/links/redeem',
    summary: "Use an invitation or the owner's link, for a new account or the one that is signed in",
    access: 'public',
    body: z.strictObject({
      token: Token,
      account: z.strictObject({ name: Name, email: Email, password: NewPassword }).optional(),
    }),
    response: z.object({ slug: z.string().optional().describe('The workspace that was joined.') }),
  }),
  reset: endpoint({
    method: 'POST',
    path: '/links/reset',
    summary: 'Use a link from `foyer reset-password`, which ends every session of the account',
    access: 'public',
    body: z.strictObject({ token: Token, password: NewPassword }),
  }),
};
