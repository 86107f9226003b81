import { z } from 'zod';
import { Name } from '../basics.ts';
import { MAX_STAFF_FILE_BYTES, MOST_STAFF_FILES } from '../inbox.ts';
import { Template } from '../message.ts';
import { OfferedTemplate } from '../template.ts';
import { endpoint } from './endpoint.ts';
import { ById, Timestamp } from './shapes.ts';

const action = (name: string, summary: string) =>
  ({ method: 'POST', path: `/conversations/{id}/${name}`, summary, access: 'staff', params: ById }) as const;

const StaffReply = z
  .strictObject({
    text: z.string().trim().max(20_000).default(''),
    fileIds: z.array(z.uuid()).max(MOST_STAFF_FILES).default([]),
    template: Template.optional(),
  })
  .refine(
    ({ text, fileIds, template }) => Boolean(template) !== (text !== '' || fileIds.length > 0),
    'Send either a template, or text and files.',
  );

const TemplateList = z.object({
  templates: z.array(OfferedTemplate),
  syncedAt: Timestamp.nullable(),
  problem: z.string().optional().describe('Why the list could not be synced just now.'),
});

/** What members do with a conversation. */
export const handoffsApi = {
  take: endpoint(action('take', 'Take a conversation, which silences the agent, unless a colleague has it')),
  assign: endpoint({
    ...action('assign', 'Give a conversation to a member, which silences the agent'),
    body: z.strictObject({ memberId: z.uuid().nullable().describe('Null leaves it for anyone to take.') }),
  }),
  handBack: endpoint(action('hand-back', 'Hand a conversation back to the agent, which answers what is unanswered')),
  resolve: endpoint(action('resolve', 'Mark a conversation as dealt with')),
  reply: endpoint({ ...action('messages', "Reply on the customer's channel, which is a takeover"), body: StaffReply }),
  upload: endpoint({
    ...action('files', 'Store a file for a reply to carry'),
    query: z.object({ name: Name }),
    upload: { maxBytes: MAX_STAFF_FILE_BYTES },
    response: z.object({ fileId: z.uuid() }),
  }),
  templates: endpoint({
    ...action('templates', "List the approved templates of the customer's channel"),
    method: 'GET',
    response: TemplateList,
  }),
  syncTemplates: endpoint({ ...action('templates/sync', 'Fetch those templates anew'), response: TemplateList }),
};
