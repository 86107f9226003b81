import { setTimeout as sleep } from 'node:timers/promises';
import type { Random } from '../support/random.ts';
import type { Fleet, Server } from './fleet.ts';
import type { World } from './world.ts';

export type Blows = ReturnType<typeof blowsTo>;

const PAST_THE_LEASE_MS = 13_000;
const TRIES_TO_CATCH = 150;
const HOLDS_LOCKS = `select from pg_stat_activity
  where state = 'idle in transaction' and backend_xid is not null and state_change < now() - interval '50 ms'`;

/** What can be done to the fleet. At most one process is dead and one frozen at a time. */
export function blowsTo(fleet: Fleet, world: World, random: Random) {
  /** When a process was stopped, and may have taken Graph's answers with it. */
  const stoppedAt: number[] = [];
  const outages: { from: number; until: number }[] = [];
  /** What webhooks got while the database was down. */
  const answersInOutage: unknown[] = [];
  let thawed: Promise<unknown> = Promise.resolve();

  function takeOut(): Server {
    const server = random.pick([...fleet.serving]);
    fleet.serving.delete(server);
    return server;
  }

  /** The worst moment is inside a transaction that has written, so it tries for one. Gives the way to thaw it. */
  async function freeze() {
    await thawed;
    const server = random.pick([...fleet.serving]);
    for (let tries = 1; ; tries++) {
      process.kill(server.pid, 'SIGSTOP');
      await sleep(60);
      if (tries === TRIES_TO_CATCH || (await fleet.rows(HOLDS_LOCKS)).length > 0) break;
      process.kill(server.pid, 'SIGCONT');
      await sleep(random.between(5, 40));
    }
    stoppedAt.push(Date.now());
    fleet.serving.delete(server);
    return () => {
      process.kill(server.pid, 'SIGCONT');
      fleet.serving.add(server);
    };
  }

  async function outage(mode: 'fast' | 'immediate') {
    const { number } = world;
    const from = Date.now();
    await fleet.postgres.stop(mode);
    for (const { url } of fleet.serving) {
      answersInOutage.push(await number.post(url, number.webhook.text('971560000000', 'Anyone?')).catch(String));
    }
    await sleep(random.between(500, 3000));
    await fleet.postgres.start();
    outages.push({ from, until: Date.now() });
  }

  const round = {
    async 'freeze a process past its leases'() {
      const thaw = await freeze();
      thawed = sleep(PAST_THE_LEASE_MS).then(thaw);
    },
    async 'kill a process'() {
      const server = takeOut();
      fleet.spared.delete(server);
      await server.kill();
      stoppedAt.push(Date.now());
      await fleet.start();
    },
    'crash PostgreSQL': () => outage('immediate'),
    'restart PostgreSQL': () => outage('fast'),
  };
  return { round, freeze, stoppedAt, outages, answersInOutage };
}
