import type { Installation, Section } from '../support/bench.ts';
import { columnOf, history, SIZES } from '../support/history.ts';
import { residentMb } from '../support/timing.ts';

/** From starting the process to its first reply. */
export const startUp: Section = async (bench, report) => {
  async function measure(row: string, installation: Installation) {
    const start = performance.now();
    const server = await installation.serve();
    report(row, 'Listening, ms', performance.now() - start);
    await bench.world.ask(server, bench.world.newPhone());
    report(row, 'First reply, ms', performance.now() - start);
    report(row, 'Memory, MB', residentMb(server.pid));
    await server.stop();
  }

  for (const database of ['PostgreSQL', 'embedded'] as const) {
    const installation = await bench.install(database);
    await measure(`${database}, the first time`, installation);
    await measure(`${database}, again`, installation);
  }
  for (const messages of SIZES)
    await measure(`${bench.database}, ${columnOf(messages)}`, await history(bench, messages));
};
