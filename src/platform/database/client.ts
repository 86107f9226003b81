import pg from 'pg';
import type { Connection } from './store.ts';

export const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

/** Has a statement that is run very often parsed and planned only once for each connection. */
export const prepared = (name: string, text: string): string => `/* prepared ${name} */ ${text}`;

const preparedName = (text: string): string | undefined => /^\/\* prepared (\w+)/.exec(text)?.[1];

/** A text column cannot hold NUL. */
const withoutNul = (value: unknown): unknown => (typeof value === 'string' ? value.replaceAll('\0', '') : value);

/** Both kinds of database are reached through the same client, so they read and write values alike. */
export function queryThrough(client: pg.ClientBase): Connection['query'] {
  return async (text, values = []) => {
    const answer = await client.query({ name: preparedName(text), text, values: values.map(withoutNul) });
    const rows = Array.isArray(answer) ? answer.flatMap((result) => result.rows) : answer.rows;
    return { rows, rowCount: answer.rowCount ?? 0, command: answer.command };
  };
}
