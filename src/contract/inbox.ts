import { z } from 'zod';
import { Timestamp } from './api/shapes.ts';
import { Key } from './basics.ts';
import { ATTENTION, type Attention, DeliveryState } from './conversation.ts';
import { Temperature } from './lead.ts';
import { MessageContent } from './message.ts';

export const InboxFilter = z.enum(['all', 'mine', 'attention', 'people', 'unread', 'practice']);
export type InboxFilter = z.infer<typeof InboxFilter>;

const Typed = z.string().trim().max(200).optional();

export const InboxView = z.object({
  filter: InboxFilter.default('all'),
  person: Typed.describe('Part of a name or of a phone number.'),
  words: Typed.describe('Words that one message holds, in any inflection.'),
  channel: Key.optional(),
  agent: Key.optional(),
});
export type InboxView = z.infer<typeof InboxView>;

/** A count stops here, and means "this many or more". */
export const MOST_COUNTED = 100;
export const MAX_STAFF_FILE_BYTES = 16 * 1024 * 1024;
export const MOST_STAFF_FILES = 10;

const Author = z.enum(['person', 'agent', 'staff']);
const Colleague = z.object({ id: z.uuid(), name: z.string() });

export const ConversationSummary = z.object({
  id: z.uuid(),
  practice: z.boolean(),
  name: z.string().nullable(),
  phone: z.string().nullable(),
  agent: z.string().describe("The agent's name."),
  assignee: Colleague.nullable(),
  handoffAt: Timestamp.nullable().describe('Since when people hold it.'),
  temperature: Temperature.nullable().describe("That of the person's lead."),
  attention: z.enum(Object.keys(ATTENTION) as Attention[]).nullable(),
  unread: z.boolean().describe('The person has written since any member last read it.'),
  heardAt: Timestamp.nullable(),
  waitingSince: Timestamp.nullable().describe('Since when the person has had no answer.'),
  activeAt: Timestamp,
  preview: z
    .object({ author: Author, text: z.string(), attachment: z.string().nullable() })
    .nullable()
    .describe('The start of the latest message, or of the latest that a search found.'),
});
export type ConversationSummary = z.infer<typeof ConversationSummary>;

const ChannelName = z.object({ key: z.string(), name: z.string().describe('Such as "WhatsApp".') });

export const Conversation = ConversationSummary.extend({
  customerId: z.uuid().nullable().describe('The person, to export or erase. Null for practice and for a member.'),
  handoffReason: z.string().nullable(),
  language: z.string().nullable(),
  messageCount: z.number(),
  createdAt: Timestamp,
  channel: ChannelName.extend({
    windowOpen: z.boolean().describe('If not, only a template can be sent.'),
    windowEndsAt: Timestamp.nullable(),
  })
    .nullable()
    .describe('Where the person last wrote, and so where a reply goes.'),
});
export type Conversation = z.infer<typeof Conversation>;

/** A message, or a private note. */
export const Entry = z.object({
  id: z.uuid(),
  author: z.enum([...Author.options, 'note']),
  member: Colleague.nullable(),
  text: z.string(),
  content: MessageContent,
  at: Timestamp,
  channel: ChannelName.nullable(),
  turnId: z.uuid().nullable().describe('The turn that wrote it, which has a trace.'),
  delivery: z
    .object({ state: DeliveryState, reason: z.string().optional(), retryable: z.boolean() })
    .nullable()
    .describe('As far as its slowest part has got, and what holds it up.'),
});
export type Entry = z.infer<typeof Entry>;
