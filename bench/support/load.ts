import { setTimeout as sleep } from 'node:timers/promises';
import { cpuMs, times } from './timing.ts';
import { type Line, Unanswered, type World } from './world.ts';

const TURNS_EACH = 15;

/** So many customers at once, who each write again when answered, and then give way to a new one. */
export function converse(world: World, line: Line, customers: number) {
  const counts = { turns: 0, unanswered: 0 };
  let stopped = false;

  async function talk(phone: string) {
    for (let turn = 0; turn < TURNS_EACH && !stopped; turn++, counts.turns++) await world.ask(line, phone);
  }
  function giveUp(error: unknown) {
    if (!(error instanceof Unanswered)) throw error;
    counts.unanswered++;
  }
  const talking = Promise.all(
    times(customers, async () => {
      while (!stopped) await talk(world.newPhone()).catch(giveUp);
    }),
  );

  return {
    counts,
    async stop() {
      stopped = true;
      await talking;
    },
  };
}

/** `pids` are those of the server and of its database. */
export async function throughput(world: World, target: Line & { pids: number[] }, customers: number, ms: number) {
  const [start, cpuBefore, ownBefore] = [performance.now(), cpuMs(target.pids), process.cpuUsage()];
  const { counts, stop } = converse(world, target, customers);
  await sleep(ms);
  const { user, system } = process.cpuUsage(ownBefore);
  const figures = {
    perSecond: (counts.turns / (performance.now() - start)) * 1000,
    cpuMs: (cpuMs(target.pids) - cpuBefore) / counts.turns,
    generatorCpuMs: (user + system) / 1000 / counts.turns,
  };
  await stop();
  return { ...figures, unanswered: counts.unanswered };
}
