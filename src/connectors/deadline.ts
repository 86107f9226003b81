import { SECOND } from '../platform/clock.ts';
import { type Outbound, OutboundError } from '../platform/outbound.ts';

/** Requests that share one deadline. One with no time to succeed is not begun, so that it leaves no doubt. */
export function withDeadline(outbound: Outbound, deadlineMs: number): Outbound {
  const until = Date.now() + deadlineMs;
  return {
    ...outbound,
    async request(url, options) {
      const leftMs = until - Date.now();
      if (leftMs < SECOND) throw new OutboundError('unreachable', `${new URL(url).host} is answering too slowly.`);
      return outbound.request(url, { ...options, timeoutMs: Math.min(options.timeoutMs, leftMs) });
    },
  };
}
