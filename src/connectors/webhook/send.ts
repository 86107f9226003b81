import { Webhook } from 'standardwebhooks';
import { SECOND } from '../../platform/clock.ts';
import type { Outbound, OutboundResponse } from '../../platform/outbound.ts';

export interface WebhookEvent {
  /** The same on every try, so that the receiver can drop a repeat. */
  id: string;
  /** Such as `alert.raised`. */
  type: string;
  at: Date;
  data: object;
}

const TIMEOUT_MS = 15 * SECOND;

/** One try, signed as Standard Webhooks describes. Throws an `OutboundError` when there is no response. */
export function sendWebhook(
  outbound: Outbound,
  { url, secret }: { url: string; secret: string },
  { id, type, at, data }: WebhookEvent,
  now: number,
): Promise<OutboundResponse> {
  const body = JSON.stringify({ type, timestamp: at, data });
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now / SECOND)),
    'webhook-signature': new Webhook(secret).sign(id, new Date(now), body),
  };
  return outbound.request(url, { method: 'POST', headers, body, timeoutMs: TIMEOUT_MS });
}
