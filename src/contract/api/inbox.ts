import { z } from 'zod';
import { Conversation, ConversationSummary, Entry, InboxView, MOST_COUNTED } from '../inbox.ts';
import { endpoint } from './endpoint.ts';
import { ById, PageQuery, pageOf } from './shapes.ts';
import { TurnTrace } from './traces.ts';

const Count = z.number().describe(`At most ${MOST_COUNTED}.`);
const Options = z.array(z.object({ key: z.string(), name: z.string() }));

export const inboxApi = {
  summary: endpoint({
    method: 'GET',
    path: '/inbox',
    summary: "How many conversations the inbox's filters hold, and the channels and agents to narrow them by",
    access: 'staff',
    response: z.object({
      counts: z.object({ mine: Count, attention: Count, people: Count, unread: Count }),
      channels: Options,
      agents: Options,
    }),
    topics: ['conversation', 'settings'],
  }),
  list: endpoint({
    method: 'GET',
    path: '/conversations',
    summary: "List customers' conversations, the most recently active first",
    access: 'staff',
    query: PageQuery.extend(InboxView.shape),
    response: pageOf(ConversationSummary),
    topics: ['conversation', 'members'],
  }),
  get: endpoint({
    method: 'GET',
    path: '/conversations/{id}',
    summary: 'Get a conversation',
    access: 'staff',
    params: ById,
    response: Conversation,
    topics: ['conversation'],
  }),
  thread: endpoint({
    method: 'GET',
    path: '/conversations/{id}/messages',
    summary: "List a conversation's messages and notes, the latest first",
    access: 'staff',
    params: ById,
    query: PageQuery,
    response: pageOf(Entry),
    topics: ['conversation'],
  }),
  markRead: endpoint({
    method: 'POST',
    path: '/conversations/{id}/read',
    summary: 'Mark a conversation as read, for all members',
    access: 'staff',
    params: ById,
  }),
  retry: endpoint({
    method: 'POST',
    path: '/conversations/{id}/messages/{messageId}/retry',
    summary: 'Send again the parts of a message that did not go out',
    access: 'staff',
    params: ById.extend({ messageId: z.uuid() }),
  }),
  trace: endpoint({
    method: 'GET',
    path: '/conversations/{id}/turns/{turnId}',
    summary: "Get the trace behind an agent's reply",
    access: 'staff',
    params: ById.extend({ turnId: z.uuid() }),
    response: TurnTrace,
  }),
  file: endpoint({
    method: 'GET',
    path: '/conversations/{id}/files/{fileId}',
    summary: 'Download an attachment',
    access: 'staff',
    params: ById.extend({ fileId: z.uuid() }),
    produces: 'file',
  }),
  addNote: endpoint({
    method: 'POST',
    path: '/conversations/{id}/notes',
    summary: 'Add a private note, which neither the person nor the model sees',
    access: 'staff',
    params: ById,
    body: z.strictObject({ text: z.string().trim().min(1, 'Write a note first.').max(10_000) }),
  }),
};
