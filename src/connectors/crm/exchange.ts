import { CRMS, type CrmSettings } from '../../contract/lead.ts';
import { type Outbound, OutboundError } from '../../platform/outbound.ts';
import { shorten } from '../../platform/text.ts';
import { type Fields, parseFields } from '../fields.ts';
import { retryAfter } from '../retry-after.ts';
import { CrmError } from './crm.ts';

export type Connection = CrmSettings & { kind: keyof typeof CRMS };
export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH';

export interface Answer {
  status: number;
  body: Fields;
  retryAfterMs?: number;
}

export type Call = (method: Method, path: string, body?: object) => Promise<Answer>;

const SILENCES: Partial<Record<OutboundError['kind'], CrmError['kind']>> = {
  forbidden: 'refused',
  unreachable: 'busy',
};

/** The request was too slow in coming, the record is locked, or HubSpot is moving the account to another region. */
const NOT_NOW = [408, 423, 477];

/** JSON requests to a CRM. Throws only when there is no response. */
export function exchange(connection: Connection, outbound: Outbound, headers: Record<string, string>): Call {
  const { kind, baseUrl = CRMS[kind].baseUrl, timeoutMs } = connection;
  return async (method, path, body) => {
    const response = await outbound
      .request(baseUrl.replace(/\/+$/, '') + path, {
        method,
        headers: { ...headers, accept: 'application/json', ...(body && { 'content-type': 'application/json' }) },
        body: body && JSON.stringify(body),
        timeoutMs,
      })
      .catch((error) => {
        throw error instanceof OutboundError ? new CrmError(SILENCES[error.kind] ?? 'unknown', error.message) : error;
      });
    return { status: response.status, body: parseFields(response.body.toString()), retryAfterMs: retryAfter(response) };
  };
}

/** `said` is the CRM's own reason, if it gave one. */
export function failureOf({ kind }: Connection, { status, retryAfterMs }: Answer, said?: string): CrmError {
  const { label } = CRMS[kind];
  const reason = said ? shorten(said, 300) : `HTTP ${status}`;
  if (status === 429) return new CrmError('busy', `${label} is limiting requests.`, retryAfterMs);
  if (NOT_NOW.includes(status)) return new CrmError('busy', `${label} is busy: ${reason}`, retryAfterMs);
  if (status === 401) return new CrmError('refused', `${label} did not accept the credentials: ${reason}`);
  if (status >= 500) return new CrmError('unknown', `${label} failed: ${reason}`, retryAfterMs);
  if (said) return new CrmError('refused', `${label} refused: ${reason}`);
  const advice = `The answer was ${reason}, and not in ${label}'s form. If this goes on, check the address.`;
  return new CrmError(status < 300 ? 'unknown' : 'refused', advice);
}
