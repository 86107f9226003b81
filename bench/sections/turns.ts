import { hasRedis, startPeer } from '../peer/peer.ts';
import { type Section, workspace } from '../support/bench.ts';
import { columnOf, history, SIZES } from '../support/history.ts';
import { throughput } from '../support/load.ts';
import { times } from '../support/timing.ts';
import type { World } from '../support/world.ts';

const USUAL_CUSTOMERS = 32;
const WARM_UP_MS = 5000;
const MEASURE_MS = 4000;

/** Every turn finds passages, whose figures it may not quote, and some file a lead. */
function agency(world: World) {
  const { number, file } = workspace(world, 'agency');
  const listing = (n: number) =>
    `# Villa ${n}\nThis villa has ${(n % 5) + 2} bedrooms, a garden and a pool, and is free from the first of next month. ` +
    `It costs AED ${(n + 90) * 1000} a year. Schools, shops and the metro are a short walk away, and pets are welcome.`;
  const knowledge = [{ key: 'villas', title: 'Villas to rent', text: times(200, listing).join('\n\n') }];
  return { number, file: { ...file, knowledge, agents: { desk: { ...file.agents.desk, tools: ['crm_lead'] } } } };
}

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
      const { perSecond, cpuMs, generatorCpuMs } = await throughput(bench.world, target, customers, MEASURE_MS);
      const row = `${name}, ${customers} customers`;
      report(row, 'Turns a second', perSecond);
      report(row, 'CPU ms a turn', cpuMs);
      report(row, "Load generator's CPU ms", generatorCpuMs);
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
