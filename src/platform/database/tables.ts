import type { ColumnType } from 'kysely';

/** Each folder of the domain adds its own tables here, in camel case. */
// biome-ignore lint/suspicious/noEmptyInterface: it is filled by declaration merging
export interface Tables {}

/** A jsonb column: read as a value, written through `toJson`. */
export type Json<Value> = ColumnType<Value, string, string>;

/** PostgreSQL's jsonb refuses NUL and half an emoji, and people can send both. */
export function toJson(value: unknown): string {
  const json = JSON.stringify(value);
  if (!json.includes('\\u')) return json;
  return json.replace(/\\(?:\\|u(0000|d[89a-f]..))/g, (escaped, code?: string) => {
    if (!code) return escaped;
    return code === '0000' ? '' : '\ufffd';
  });
}
