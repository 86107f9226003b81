import type { ToolSettings } from '../../contract/tool.ts';
import { OutboundError } from '../../platform/outbound.ts';
import { head, sound } from '../../platform/text.ts';

/** Who a call is made for, in Foyer's word and never the model's. */
export interface Caller {
  workspace: string;
  conversationId: string;
  /** Unique to this call: the other side gets it as the idempotency key. */
  callId: string;
  role: string;
  name?: string;
  phone?: string;
  email?: string;
}

export interface ToolResult {
  /** With `unknown`, the other side may have acted. */
  outcome: 'done' | 'failed' | 'unknown';
  text: string;
  /** The fault is the service's and not the request's: it is out of reach, errs, or refuses Foyer's credentials. */
  unusable?: boolean;
}

export const MAX_ANSWER_BYTES = 4 * 1024 * 1024;
const MAX_RESULT_LENGTH = 12_000;
/** Anything shorter, such as a version in a header, would blank out innocent text. */
const MIN_SECRET_LENGTH = 6;

export function secretHeaders({ headers }: ToolSettings): Record<string, string> {
  const set = Object.entries(headers).filter(([, value]) => value);
  return Object.fromEntries(set.map(([name, value]) => [name.toLowerCase(), value]));
}

/** Values are percent-encoded UTF-8, so that no name can break a header. "+" and "@" stay as they are. */
export function callerHeaders({ workspace, conversationId, callId, role, name, phone, email }: Caller) {
  const facts = {
    'idempotency-key': callId,
    'foyer-workspace': workspace,
    'foyer-conversation': conversationId,
    'foyer-person-role': role,
    'foyer-person-name': name,
    'foyer-person-phone': phone,
    'foyer-person-email': email,
  };
  const headers: Record<string, string> = {};
  for (const [header, value] of Object.entries(facts)) {
    if (value) headers[header] = encodeURI(head(value, 256).toWellFormed());
  }
  return headers;
}

export function resultOfError(error: unknown): ToolResult {
  const unsent = error instanceof OutboundError && (error.kind === 'forbidden' || error.kind === 'unreachable');
  const text = (error as Error).message;
  return unsent ? { outcome: 'failed', text, unusable: true } : { outcome: 'unknown', text };
}

/** Only a refusal shows that nothing was done: a redirect or a server's error can follow the deed. */
export function outcomeOfStatus(status: number): ToolResult['outcome'] {
  if (status >= 200 && status < 300) return 'done';
  return status >= 400 && status < 500 ? 'failed' : 'unknown';
}

/** The other side's text as it may be stored and shown: bounded, and without the secrets that errors like to quote. */
export function presentable(text: string, { headers }: ToolSettings): string {
  const spellings = Object.values(headers)
    .flatMap((value) => [value, value.replace(/^\S+ +/, '')])
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .flatMap((secret) => {
      const inJson = JSON.stringify(secret).slice(1, -1);
      return [secret, inJson, inJson.replaceAll('/', '\\/'), encodeURIComponent(secret)];
    });
  const safe = spellings.reduce((rest, secret) => rest.replaceAll(secret, '[secret]'), sound(text));
  if (safe.length <= MAX_RESULT_LENGTH) return safe;
  // Half of a figure would read as another figure.
  const start = head(safe, MAX_RESULT_LENGTH).replace(/[\p{N}.,]{1,40}$/u, '');
  return `${start}\n[The result is too long, and was cut here.]`;
}
