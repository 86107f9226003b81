import type { RequestListener, Server } from 'node:http';
import { setImmediate as nextRound } from 'node:timers/promises';
import { together } from '../platform/together.ts';

/** So that a flood of connections cannot hold requests for good. */
const MOST_IN_A_BURST = 500;

/**
 * Node accepts one connection in each round of its event loop, so on a busy server the last of a burst would wait for
 * seconds, whoever it belongs to. Requests are held while connections keep coming, which makes those rounds short.
 */
export function acceptingFirst(server: Server, listener: RequestListener): RequestListener {
  let accepted = 0;
  let burst: Promise<void> | undefined;

  async function untilNoneComes(): Promise<void> {
    await nextRound();
    for (let seen = 0; seen < accepted && accepted < MOST_IN_A_BURST; await nextRound()) seen = accepted;
    accepted = 0;
    burst = undefined;
  }

  server.on('connection', () => {
    accepted++;
    burst ??= untilNoneComes();
  });
  return (request, response) => (burst ?? together()).then(() => listener(request, response));
}
