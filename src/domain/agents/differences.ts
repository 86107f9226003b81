import { isDeepStrictEqual } from 'node:util';
import type { Difference } from '../../contract/api/versions.ts';

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields | undefined =>
  value === undefined || (typeof value === 'object' && value !== null && !Array.isArray(value));

/** Each value that differs, by its dotted path. It knows no field, so it covers those added later. A list is one value. */
export function differences(before: unknown, after: unknown, path: string[] = []): Difference[] {
  if (isDeepStrictEqual(before, after)) return [];
  if (!isFields(before) || !isFields(after)) return [{ field: path.join('.'), before, after }];
  return Object.keys({ ...before, ...after }).flatMap((name) =>
    differences(before?.[name], after?.[name], [...path, name]),
  );
}

export const isSame = (one: object, other: object): boolean => differences(one, other).length === 0;
