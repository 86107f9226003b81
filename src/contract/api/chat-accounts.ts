import { z } from 'zod';
import { endpoint } from './endpoint.ts';
import { Timestamp } from './shapes.ts';

const ChatKind = z.enum(['whatsapp', 'slack']);

const LinkCode = z.object({
  code: z.string(),
  expiresAt: Timestamp,
  addresses: z
    .array(z.object({ channel: z.string(), url: z.string() }))
    .describe('For each WhatsApp number, a link that opens its chat with the code typed.'),
});
export type LinkCode = z.infer<typeof LinkCode>;

export const chatAccountsApi = {
  list: endpoint({
    method: 'GET',
    path: '/chat-accounts',
    summary: 'List the chat accounts that are linked to you',
    access: 'staff',
    response: z.object({ accounts: z.array(z.object({ kind: ChatKind, name: z.string() })) }),
    topics: ['members'],
  }),
  newCode: endpoint({
    method: 'POST',
    path: '/chat-accounts/code',
    summary: 'Make the code that links the account which sends it. It replaces your earlier one',
    access: 'staff',
    response: LinkCode,
  }),
  revoke: endpoint({
    method: 'DELETE',
    path: '/chat-accounts/{kind}',
    summary: 'Unlink your WhatsApp number or your Slack account',
    access: 'staff',
    params: z.object({ kind: ChatKind }),
  }),
};
