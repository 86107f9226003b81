import { OutboundError } from '../platform/outbound.ts';
import type { SendFailure, SendOutcome } from './channel.ts';

export const FILE_MISSING: SendFailure = { kind: 'permanent', reason: 'The file to send is missing. Attach it again.' };

export function failed(failure: SendFailure): SendOutcome {
  return { accepted: false, failure };
}

/** Whatever became of a step that comes before the message, such as an upload, no message has gone out. */
export function failedBeforeSending(failure: SendFailure): SendOutcome {
  return failed(failure.kind === 'unknown' ? { ...failure, kind: 'temporary' } : failure);
}

/** A request that got no response. */
export function failureOfSilence(error: unknown): SendFailure {
  const kind = error instanceof OutboundError ? error.kind : undefined;
  const reason = (error as Error).message;
  if (kind === 'forbidden') return { kind: 'channel-stopped', reason };
  return { kind: kind === 'unreachable' ? 'temporary' : 'unknown', reason };
}

/** A response that is not the API's own, as from a proxy. */
export function failureOfStatus(status: number, api: string): SendFailure {
  const reason = `The answer was HTTP ${status}, and not in the ${api}'s form. If this goes on, check apiUrl.`;
  if (status === 429) return { kind: 'channel-throttled', reason };
  return { kind: status >= 500 || status === 200 ? 'unknown' : 'permanent', reason };
}

export function fileTooLarge(maxBytes: number): OutboundError {
  return new OutboundError('too-large', `The file is larger than the limit of ${maxBytes} bytes.`);
}
