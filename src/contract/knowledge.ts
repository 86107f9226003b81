import { z } from 'zod';

export const Passage = z.object({
  document: z.object({ id: z.string(), key: z.string(), title: z.string(), verified: z.boolean() }),
  text: z.string(),
});
export type Passage = z.infer<typeof Passage>;
