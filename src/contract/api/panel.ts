import { z } from 'zod';
import { Key } from '../basics.ts';
import { Attachment, Choice } from '../message.ts';
import { ByAgent } from './agents.ts';
import { endpoint } from './endpoint.ts';
import { ById, Timestamp } from './shapes.ts';

export const PANEL_PAGE = 100;

export const PanelMessage = z.object({
  id: z.uuid(),
  author: z.enum(['person', 'agent', 'staff']),
  text: z.string(),
  channel: z.enum(['whatsapp', 'slack', 'panel']).describe('The kind that it came by.'),
  at: Timestamp,
  attachments: z.array(Attachment),
  choices: z.array(Choice),
  sources: z.array(z.object({ id: z.uuid(), title: z.string() })).describe('The documents that this answer was given.'),
  restricted: z.boolean().describe('It is shown only in the app.'),
  state: z.enum(['said', 'waiting', 'undelivered', 'withdrawn']),
});
export type PanelMessage = z.infer<typeof PanelMessage>;

const InMatter = z.object({ matter: Key.optional().describe('Default: the conversation that has no matter.') });

/** The caller's own conversations. No route takes a conversation's ID, so none can name another's. */
export const panelApi = {
  agents: endpoint({
    method: 'GET',
    path: '/panel',
    summary: 'List the agent that your WhatsApp reaches, then any other that you have history with',
    access: 'staff',
    query: InMatter,
    response: z.object({ agents: z.array(z.object({ key: z.string(), name: z.string() })) }),
    topics: ['settings', 'conversation'],
  }),
  messages: endpoint({
    method: 'GET',
    path: '/panel/{agent}/messages',
    summary: 'Read the latest messages of your conversation, from every channel, oldest first',
    access: 'staff',
    params: ByAgent,
    query: InMatter.extend({ limit: z.coerce.number<number>().int().min(1).max(100_000).default(PANEL_PAGE) }),
    response: z.object({ messages: z.array(PanelMessage), hasEarlier: z.boolean() }),
    topics: ['conversation', 'settings'],
  }),
  ask: endpoint({
    method: 'POST',
    path: '/panel/{agent}/messages',
    summary: 'Ask a question, which is answered only here',
    access: 'staff',
    params: ByAgent,
    query: InMatter,
    body: z.strictObject({
      text: z.string().trim().min(1).max(20_000),
      chosen: z.string().max(1000).optional().describe('The ID of the choice whose label the text is.'),
    }),
    response: z.object({ id: z.uuid() }),
  }),
  file: endpoint({
    method: 'GET',
    path: '/panel/{agent}/files/{id}',
    summary: 'Download a file of your conversation',
    access: 'staff',
    params: ByAgent.extend({ id: z.uuid() }),
    query: InMatter,
    produces: 'file',
  }),
  locate: endpoint({
    method: 'GET',
    path: '/turns/{id}',
    summary: "Find which of your conversations holds a message, such as the one in a teaser's link",
    access: 'staff',
    params: ById,
    response: z.object({
      agent: z.string(),
      matter: z.string().nullable(),
      later: z.int().describe('How many messages follow it.'),
    }),
  }),
};
