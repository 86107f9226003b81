import { z } from 'zod';
import { Key, Name } from './basics.ts';

export const MAX_DOCUMENTS = 20_000;
/** Of all of a workspace's documents, whose index every process holds in memory. */
export const MAX_TEXT_MEGABYTES = 100;
export const MAX_TEXT_LENGTH = 5_000_000;
export const MAX_UPLOAD_BYTES = 25 * 1024 * 1024;
export const MAX_TITLE_LENGTH = 500;

export const Audience = z.enum(['customers', 'members']);
export type Audience = z.infer<typeof Audience>;

/** With no defaults, so that a change of some fields leaves the others alone. */
export const DocumentFields = z.strictObject({
  title: z.string().trim().min(1, 'Give it a title.').max(MAX_TITLE_LENGTH),
  category: Name,
  text: z.string().trim().min(1, 'Write some text.').max(MAX_TEXT_LENGTH),
  enabled: z.boolean(),
  audience: Audience.describe('Members may read every document; customers only theirs.'),
  matter: Key.nullable().describe('The key of the matter whose members alone may read it, whatever its audience.'),
  restricted: z.boolean().describe('For members only, and answers that use it are shown only in the app.'),
});
export type DocumentFields = z.infer<typeof DocumentFields>;

export const NewDocument = DocumentFields.extend({
  key: Key.optional().describe('Default: made from the title.'),
  category: Name.default('General'),
  enabled: z.boolean().default(true),
  audience: DocumentFields.shape.audience.default('customers'),
  matter: DocumentFields.shape.matter.default(null),
  restricted: DocumentFields.shape.restricted.default(false),
});
export type NewDocument = z.infer<typeof NewDocument>;

/** An entry under `knowledge` in a workspace file. */
export const FileDocument = NewDocument.extend({
  key: Key,
  title: z.string().trim().max(MAX_TITLE_LENGTH).optional().describe('Default: the key.'),
  verified: z.boolean().default(false).describe('The agent may quote its figures to customers.'),
});
export type FileDocument = z.infer<typeof FileDocument>;

export const Passage = z.object({
  document: z.object({ id: z.string(), key: z.string(), title: z.string(), verified: z.boolean() }),
  text: z.string(),
});
export type Passage = z.infer<typeof Passage>;
