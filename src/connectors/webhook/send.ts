import { Webhook } from 'standardwebhooks';
import { SECOND } from '../../platform/clock.ts';
import type { Outbound } from '../../platform/outbound.ts';
import { retryAfter } from '../retry-after.ts';

export interface WebhookEvent {
  /** The same on every try, so that the receiver can drop a repeat. */
  id: string;
  /** Such as `alert.raised`. */
  type: string;
  at: Date;
  data: object;
}

export interface Failure {
  reason: string;
  /** Another try would be unwelcome. */
  isFinal?: boolean;
  retryAfterMs?: number;
}

const TIMEOUT_MS = 15 * SECOND;
const GONE = 410;

/** One try, as Standard Webhooks describes. Gives why it was refused, or throws an `OutboundError` with no response. */
export async function sendWebhook(
  outbound: Outbound,
  { url, secret, accessToken }: { url: string; secret: string; accessToken?: string },
  { id, type, at, data }: WebhookEvent,
  now: number,
): Promise<Failure | undefined> {
  const body = JSON.stringify({ type, timestamp: at, data });
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now / SECOND)),
    'webhook-signature': new Webhook(secret).sign(id, new Date(now), body),
    ...(accessToken && { authorization: `Bearer ${accessToken}` }),
  };
  const response = await outbound.request(url, { method: 'POST', headers, body, timeoutMs: TIMEOUT_MS });
  const { status } = response;
  if (status >= 200 && status < 300) return undefined;
  const isFinal = status === GONE;
  const reason = `${new URL(url).host} answered with status ${status}${isFinal ? ', which asks for no more events' : ''}.`;
  return { reason, isFinal, retryAfterMs: retryAfter(response) };
}
