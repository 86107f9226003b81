import { hasRedis, startPeer } from '../peer/peer.ts';
import { agency } from '../support/agency.ts';
import type { Section } from '../support/bench.ts';
import { columnOf, history, SIZES } from '../support/history.ts';
import { throughput } from '../support/load.ts';

const USUAL_CUSTOMERS = 32;
const WARM_UP_MS = 5000;
const MEASURE_MS = 8000;

/** Turns a second and processor time a turn, with an instant model, beside the peer. */
export const turns: Section = async (bench, report) => {
  const targets = {
    'Foyer, PostgreSQL': async () => (await bench.install('PostgreSQL')).serve(),
    'Foyer, embedded': async () => (await bench.install('embedded')).serve(),
    'Foyer, PostgreSQL, with knowledge and leads': async () =>
      (await bench.install('PostgreSQL', [agency(bench.world)])).serve(),
    'Chat SDK, PostgreSQL': () => startPeer(bench, 'PostgreSQL'),
    ...(hasRedis() && { 'Chat SDK, Redis': () => startPeer(bench, 'Redis') }),
  };
  for (const [name, start] of Object.entries(targets)) {
    const target = await start();
    await throughput(bench.world, target, USUAL_CUSTOMERS, WARM_UP_MS);
    for (const customers of [USUAL_CUSTOMERS, 10 * USUAL_CUSTOMERS]) {
      const { perSecond, cpuMs, generatorCpuMs, unanswered } = await throughput(
        bench.world,
        target,
        customers,
        MEASURE_MS,
      );
      const row = `${name}, ${customers} customers`;
      report(row, 'Turns a second', perSecond);
      report(row, 'CPU ms a turn', cpuMs);
      report(row, "Load generator's CPU ms", generatorCpuMs);
      report(row, 'Never answered', unanswered);
    }
    await target.stop();
  }
};

/** The same, on a database that has been in use. */
export const stored: Section = async (bench, report) => {
  for (const messages of [0, ...SIZES]) {
    const server = await (await (messages ? history(bench, messages) : bench.install())).serve();
    await throughput(bench.world, server, USUAL_CUSTOMERS, WARM_UP_MS);
    const { perSecond, cpuMs } = await throughput(bench.world, server, USUAL_CUSTOMERS, MEASURE_MS);
    report('Turns a second', columnOf(messages), perSecond);
    report('CPU ms a turn', columnOf(messages), cpuMs);
    await server.stop();
  }
};
