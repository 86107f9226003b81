import { type Expression, type SqlBool, sql } from 'kysely';
import { z } from 'zod';

/** A row's place in a list by time and ID. The time is text, as a `Date` would lose its microseconds. */
export const Position = z.tuple([z.iso.datetime({ offset: true }), z.uuid()]);
export type Position = z.infer<typeof Position>;

export function isBefore(time: string, id: string, position: Position | undefined): Expression<SqlBool> {
  if (!position) return sql`true`;
  return sql`(${sql.ref(time)}, ${sql.ref(id)}) < (${position[0]}::timestamptz, ${position[1]}::uuid)`;
}
