import { OutboundError, type OutboundResponse } from '../../platform/outbound.ts';
import { shorten } from '../../platform/text.ts';
import { retryAfter } from '../retry-after.ts';
import { ModelError } from './model.ts';

const OUT_OF_CREDIT = /enforced_spend_limit_reached|insufficient_quota/;
const TOO_LONG = /too (long|large)|too many tokens|context.(length|window|size|limit)/i;

const MENDS: Record<number, string> = {
  401: "Check the connection's apiKey.",
  402: "Check the account's balance.",
  403: 'Check what the key is allowed to use.',
  404: "Check the connection's baseUrl and model.",
};

/** Judges the body as text, because makers, local servers and proxies each have an error shape of their own. */
export function errorOfResponse(response: OutboundResponse, apiKey: string): ModelError {
  const { status } = response;
  const text = response.body.toString();
  const { explanation, request } = readError(text);
  const detail = shorten(withoutKey(explanation, apiKey).replace(/[\s\0]+/g, ' '), 500);
  const outOfCredit = OUT_OF_CREDIT.test(text);
  const parts = [`The model's API answered ${status}:`, asSentence(detail), MENDS[outOfCredit ? 402 : status], request];
  const message = parts.filter(Boolean).join(' ');
  if (outOfCredit) return new ModelError('permanent', message);
  const passes = status >= 500 || [408, 409, 429].includes(status);
  // Some local servers answer an overflow with a 500. What a gateway calls too long is the wait.
  const overflows = status === 413 || ((!passes || status === 500) && TOO_LONG.test(text));
  if (overflows) return new ModelError('overflow', message);
  return passes ? new ModelError('temporary', message, retryAfter(response)) : new ModelError('permanent', message);
}

/** Whether the message holds a complaint about a request's content, which servers like to quote. */
export const mayQuoteRequest = (message: string): boolean => /API answered (400|413|422|500):/.test(message);

export function errorOfFailure(error: unknown): ModelError {
  if (error instanceof ModelError) return error;
  if (error instanceof OutboundError) {
    return new ModelError(error.kind === 'forbidden' ? 'permanent' : 'temporary', error.message);
  }
  return new ModelError('temporary', "The model's answer could not be read. Check the connection's api and baseUrl.");
}

/** Both APIs put a sentence for people under `error.message`. Any other body is shown as it is. */
function readError(text: string): { explanation: string; request?: string } {
  try {
    const { error, request_id: id } = JSON.parse(text);
    if (typeof error.message !== 'string' || !error.message) return { explanation: text };
    // The maker's support asks for this.
    return { explanation: error.message, request: /^[\w-]{1,100}$/.test(id ?? '') ? `(Request ${id})` : undefined };
  } catch {
    return { explanation: text };
  }
}

const asSentence = (text: string): string => (/[\p{L}\p{N}\]]$/u.test(text) ? `${text}.` : text);

/** Some servers quote the key that they refuse. A short one is a placeholder, and would match ordinary words. */
function withoutKey(text: string, apiKey: string): string {
  return apiKey.length < 8 ? text : text.replaceAll(apiKey, '[key]');
}
