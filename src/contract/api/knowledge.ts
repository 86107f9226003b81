import { z } from 'zod';
import { Key, WebAddress } from '../basics.ts';
import { Audience, DocumentFields, MAX_UPLOAD_BYTES, NewDocument, Passage } from '../knowledge.ts';
import { endpoint } from './endpoint.ts';
import { ById, PageQuery, pageOf, Timestamp } from './shapes.ts';

const Edition = z.int().describe('Moves with every change of the title or the text.');

const Head = z.object({
  id: z.uuid(),
  key: z.string(),
  title: z.string(),
  category: z.string(),
  enabled: z.boolean(),
  audience: Audience,
  matter: z.string().nullable(),
  restricted: z.boolean(),
  edition: Edition,
  verifiedBy: z.string().nullable(),
  verifiedAt: Timestamp.nullable(),
  updatedAt: Timestamp,
});

const DocumentCard = Head.extend({ unverifiedFigures: z.boolean() });
export type DocumentCard = z.infer<typeof DocumentCard>;

const DocumentDetails = Head.extend({
  text: z.string(),
  figures: z
    .array(z.object({ start: z.int(), end: z.int() }))
    .describe('Where they stand in the text, in UTF-16 units.'),
});
export type DocumentDetails = z.infer<typeof DocumentDetails>;

const Question = z.string().max(10_000);
const Within = Key.optional().describe('Search this matter and the general knowledge. Default: all that you may read.');

export const DocumentFilter = z.object({
  search: Question.optional(),
  matter: Key.optional().describe("Only this matter's documents."),
  show: z.enum(['unverified-figures', 'verified', 'members-only', 'restricted', 'disabled']).optional(),
});
export type DocumentFilter = z.infer<typeof DocumentFilter>;

const Destination = NewDocument.pick({ category: true, audience: true, matter: true }).extend({
  restricted: z.union([z.boolean(), z.stringbool()]).default(false),
  replaces: z.uuid().optional().describe('A document whose text this replaces. All else about it stays.'),
});
export type Destination = z.infer<typeof Destination>;

const Import = z.object({
  id: z.uuid(),
  source: z.string().describe("The file's name, or the page's address."),
  state: z.enum(['reading', 'done', 'failed']),
  progress: z.number().describe('From 0 to 1.'),
  warnings: z.array(z.string()).describe('What was left out, or may have been misread.'),
  reason: z.string().nullable().describe('Why it failed.'),
  documentId: z.uuid().nullable(),
});
export type Import = z.infer<typeof Import>;

/** Any member of a matter keeps its documents. Changing the general ones needs the role admin. */
export const knowledgeApi = {
  categories: endpoint({
    method: 'GET',
    path: '/knowledge/categories',
    summary: 'Count the documents in each category',
    access: 'staff',
    query: DocumentFilter,
    response: z.object({ categories: z.array(z.object({ name: z.string(), documents: z.int() })) }),
    topics: ['knowledge'],
  }),
  list: endpoint({
    method: 'GET',
    path: '/knowledge/documents',
    summary: 'List documents, by title',
    access: 'staff',
    query: PageQuery.extend({ ...DocumentFilter.shape, category: z.string().max(200).optional() }),
    response: pageOf(DocumentCard),
    topics: ['knowledge'],
  }),
  get: endpoint({
    method: 'GET',
    path: '/knowledge/documents/{id}',
    summary: 'Read a document',
    access: 'staff',
    params: ById,
    response: DocumentDetails,
    topics: ['knowledge'],
  }),
  create: endpoint({
    method: 'POST',
    path: '/knowledge/documents',
    summary: 'Add a document',
    access: 'staff',
    body: NewDocument,
    response: Head,
  }),
  change: endpoint({
    method: 'PATCH',
    path: '/knowledge/documents/{id}',
    summary: 'Change a document. A new title or text clears its verification',
    access: 'staff',
    params: ById,
    body: DocumentFields.extend({ edition: Edition.describe('Refuses the change if there is a newer one.') }).partial(),
    response: Head,
  }),
  verify: endpoint({
    method: 'PUT',
    path: '/knowledge/documents/{id}/verification',
    summary: 'Vouch for the figures in the edition that you have read, or take that back',
    access: 'staff',
    params: ById,
    body: z.strictObject({ edition: Edition, verified: z.boolean().default(true) }),
    response: Head,
  }),
  remove: endpoint({
    method: 'DELETE',
    path: '/knowledge/documents/{id}',
    summary: 'Delete a document',
    access: 'staff',
    params: ById,
  }),
  importFile: endpoint({
    method: 'POST',
    path: '/knowledge/imports/file',
    summary: 'Start reading a PDF, Word, Excel, CSV, HTML, Markdown or text file',
    access: 'staff',
    query: Destination.extend({ name: z.string().trim().min(1).max(500) }),
    upload: { maxBytes: MAX_UPLOAD_BYTES },
    response: Import,
  }),
  importPage: endpoint({
    method: 'POST',
    path: '/knowledge/imports/page',
    summary: 'Start reading a web page',
    access: 'staff',
    body: Destination.extend({ url: WebAddress }),
    response: Import,
  }),
  imports: endpoint({
    method: 'GET',
    path: '/knowledge/imports',
    summary: 'Follow your own imports, newest first',
    access: 'staff',
    response: z.object({ imports: z.array(Import) }),
    topics: ['knowledge'],
  }),
  clearImports: endpoint({
    method: 'DELETE',
    path: '/knowledge/imports',
    summary: 'Forget your imports that have ended. Their documents stay',
    access: 'staff',
  }),
  search: endpoint({
    method: 'POST',
    path: '/knowledge/search',
    summary: 'Find the best passages, however weak the match',
    access: 'staff',
    body: z.strictObject({ query: Question, matter: Within, limit: z.int().min(1).max(100).default(10) }),
    response: z.object({
      results: z.array(Passage.extend({ relevant: z.boolean().describe('Whether it passes the relevance floor.') })),
    }),
  }),
  testRetrieval: endpoint({
    method: 'POST',
    path: '/knowledge/test',
    summary: 'See the passages that an agent would be given for a message',
    access: 'staff',
    body: z.strictObject({
      query: Question,
      context: Question.optional().describe("The person's earlier words."),
      matter: Within,
      as: z.enum(['customer', 'member']).default('customer'),
      agent: Key.optional().describe('Whose rule on figures applies. Default: `verified`.'),
    }),
    response: z.object({ passages: z.array(Passage) }),
    topics: ['knowledge'],
  }),
};
