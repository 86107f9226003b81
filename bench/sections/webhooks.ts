import pLimit from 'p-limit';
import type { Section } from '../support/bench.ts';
import { shown } from '../support/table.ts';
import { percentile, sample, timed, times } from '../support/timing.ts';

const AT_ONCE = 32;
const STATES = ['sent', 'delivered', 'read'] as const;

/** Meta reports three times on every reply, so statuses are most of the webhooks. */
export const webhooks: Section = async ({ world, install }, report) => {
  const server = await (await install()).serve();
  const limit = pLimit(AT_ONCE);
  for (const replies of [200, 2000]) {
    const column = `${shown(replies)} replies`;
    const sends = await limit.map(times(replies, world.newPhone), (phone) => world.ask(server, phone));
    const statuses = STATES.flatMap((state) => sends.map((sent) => server.number.webhook.status(sent, state)));
    let acknowledged: number[] = [];
    const took = await timed(async () => {
      acknowledged = await limit.map(statuses, (status) => timed(() => world.post(server, status)));
    });
    report('Statuses a second', column, (statuses.length / took) * 1000);
    report('A status is acknowledged, p99 ms', column, percentile(acknowledged, 99));
    const messages = await sample(200, () => world.say(server, world.newPhone()));
    report('Messages one at a time are acknowledged, p99 ms', column, percentile(messages, 99));
  }
  await server.stop();
};
