import { type Expression, type SqlBool, sql } from 'kysely';
import { z } from 'zod';

/** A row's place in a list by time and ID. The time is text in UTC, as a `Date` would lose its microseconds. */
export const Position = z.tuple([z.iso.datetime({ offset: true }).regex(/^[^0].*(Z|\+00:00)$/), z.uuid()]);
export type Position = z.infer<typeof Position>;

/** Takes the names of two columns. With no position, every row passes. */
export const isBefore = (time: string, id: string, position?: Position): Expression<SqlBool> =>
  position ? sql`(${sql.ref(time)}, ${sql.ref(id)}) < (${position[0]}::timestamptz, ${position[1]}::uuid)` : sql`true`;
