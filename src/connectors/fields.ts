import { sound } from '../platform/text.ts';

// Channels' payloads stray from their documents, so each value is read on its own: an odd one costs only itself.

export type Fields = Record<string, unknown>;

/** The JSON object in `json`, or an empty one. IDs written as numbers too long for a double keep their digits. */
export function parseFields(json: string): Fields {
  try {
    return fields(JSON.parse(json.replace(/(id":\s*)(\d{16,})(?=\s*[,}])/g, '$1"$2"')));
  } catch {
    return {};
  }
}

export function fields(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

export function list(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fields) : [];
}

/** A string or a number as text that can be stored. Empty counts as absent. */
export function string(value: unknown): string | undefined {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' ? sound(value) || undefined : undefined;
}

/** Those of `values` that are text, joined. */
export function joined(values: unknown[], separator: string): string {
  return values.map(string).filter(Boolean).join(separator);
}

/** The time in Unix seconds, or now if it makes no sense. */
export function time(value: unknown): Date {
  const seconds = Number(string(value));
  return seconds > 0 && seconds < 1e10 ? new Date(seconds * 1000) : new Date();
}
