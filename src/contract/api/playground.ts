import { z } from 'zod';
import { Key } from '../basics.ts';
import { PlaygroundSettings } from '../channel.ts';
import { Practice } from '../conversation.ts';
import { Attachment, Part } from '../message.ts';
import { ByAgent } from './agents.ts';
import { endpoint } from './endpoint.ts';
import { PanelMessage } from './panel.ts';
import { Timestamp } from './shapes.ts';

export const MAX_PRACTICE_FILE_BYTES = 16 * 1024 * 1024;
const MAX_PRACTICE_FILES = 10;
const MAX_PRACTICE_TEXT = 4096;

export const RunOptions = z.strictObject({
  as: Practice.shape.as.default('customer'),
  version: Practice.shape.version.default('draft').describe('With no draft, the published version answers.'),
  imitates: PlaygroundSettings.shape.imitates.default('whatsapp'),
  matter: Key.optional().describe('One of your own, as a member, with an agent for members.'),
});
export type RunOptions = z.infer<typeof RunOptions>;

const Entry = { id: z.uuid(), at: Timestamp };

const Bubble = z.discriminatedUnion('from', [
  z.object({ ...Entry, from: z.literal('person'), text: z.string(), attachments: z.array(Attachment) }),
  z.object({ ...Entry, from: z.literal('agent'), part: Part, turnId: z.uuid().nullable() }),
]);
export type Bubble = z.infer<typeof Bubble>;

const Run = RunOptions.extend({
  id: z.uuid(),
  state: z.enum(['idle', 'answering', 'handed-off']),
  bubbles: z.array(Bubble).describe('What the imitated channel would show, oldest first.'),
  inApp: z.array(PanelMessage).describe('What the panel would show a member.'),
});
export type Run = z.infer<typeof Run>;

const Saying = z
  .strictObject({
    text: z.string().trim().max(MAX_PRACTICE_TEXT).default(''),
    files: z.array(z.uuid()).max(MAX_PRACTICE_FILES).default([]),
    tap: z.strictObject({ bubble: z.uuid(), choice: z.string().max(1000) }).optional(),
  })
  .refine(({ text, files, tap }) => Boolean(tap) !== Boolean(text || files.length), {
    error: 'Send a text or files, or else tap a choice.',
  });
export type Saying = z.infer<typeof Saying>;

const ByRun = ByAgent.extend({ run: z.uuid() });

export const playgroundApi = {
  start: endpoint({
    method: 'POST',
    path: '/agents/{agent}/practice',
    summary: 'Start a practice run, which only you can read or continue here',
    access: 'admin',
    params: ByAgent,
    body: RunOptions,
    response: z.object({ id: z.uuid() }),
  }),
  read: endpoint({
    method: 'GET',
    path: '/agents/{agent}/practice/{run}',
    summary: 'Read a practice run',
    access: 'admin',
    params: ByRun,
    response: Run,
    topics: ['conversation'],
  }),
  say: endpoint({
    method: 'POST',
    path: '/agents/{agent}/practice/{run}/messages',
    summary: 'Say something in a practice run. The reply follows in the run',
    access: 'admin',
    params: ByRun,
    body: Saying,
  }),
  upload: endpoint({
    method: 'POST',
    path: '/agents/{agent}/practice/{run}/files',
    summary: 'Upload a file, to send with a message',
    access: 'admin',
    params: ByRun,
    query: z.object({ name: z.string().regex(/^\P{Cc}{1,255}$/u, "Give the file's name, in up to 255 characters.") }),
    upload: { maxBytes: MAX_PRACTICE_FILE_BYTES },
    response: z.object({ id: z.uuid() }),
  }),
  file: endpoint({
    method: 'GET',
    path: '/agents/{agent}/practice/{run}/files/{id}',
    summary: 'Download a file of a practice run',
    access: 'admin',
    params: ByRun.extend({ id: z.uuid() }),
    produces: 'file',
  }),
};
