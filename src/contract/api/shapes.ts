import { z } from 'zod';

/** A handler gives a `Date`, and a client gets ISO 8601 text. */
export const Timestamp = z
  .date()
  .transform((date) => date.toISOString())
  .pipe(z.iso.datetime());

export const ById = z.object({ id: z.uuid() });

/** Extend it with the list's own filters. */
export const PageQuery = z.object({
  cursor: z.string().max(1000).optional().describe('The `next` of the page before.'),
  limit: z.coerce.number<number>().int().min(1).max(200).default(50),
});

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next: z.string().nullable().describe('Null on the last page.') });

export const ErrorBody = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    fields: z.record(z.string(), z.string()).optional().describe('What is wrong with each field, by its dotted path.'),
  }),
});
export type ErrorBody = z.infer<typeof ErrorBody>;
