import type { z } from 'zod';
import { Refusal } from '../../../platform/errors.ts';

/** Makes a page from rows fetched with a limit one higher than the page's. The cursor holds the last one's position. */
export function toPage<Item>(rows: Item[], limit: number, positionOf: (item: Item) => unknown) {
  const items = rows.slice(0, limit);
  const last = rows.length > limit ? items.at(-1) : undefined;
  return { items, next: last ? Buffer.from(JSON.stringify(positionOf(last))).toString('base64url') : null };
}

/** The position that `toPage` put in a cursor. Undefined for the first page. */
export function readCursor<Position>(cursor: string | undefined, shape: z.ZodType<Position>): Position | undefined {
  try {
    return cursor ? shape.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString())) : undefined;
  } catch {
    throw new Refusal('This cursor is not the `next` of a page of this list.');
  }
}
