import { z } from 'zod';
import { endpoint } from './endpoint.ts';

const Names = z.array(z.string());
const Samples = z.object({ documents: Names, matters: Names, consultants: Names, members: Names, tools: Names });
export type Samples = z.infer<typeof Samples>;

/** What is left of a starter's made-up business. */
export const samplesApi = {
  list: endpoint({
    method: 'GET',
    path: '/samples',
    summary: 'Name the documents, matters, consultants, members and tools that are still as a starter made them up',
    access: 'admin',
    response: Samples,
    topics: ['settings', 'knowledge'],
  }),
  remove: endpoint({
    method: 'POST',
    path: '/samples/removal',
    summary: 'Remove them',
    access: 'admin',
    body: z.strictObject({ scenarios: z.boolean().describe("Whether the starter's unedited scenarios go too.") }),
  }),
};
