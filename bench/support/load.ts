import { cpuMs, timed, times } from './timing.ts';
import type { Line, World } from './world.ts';

const TURNS_EACH = 15;

/** So many customers at once, who each write again when answered, and then give way to a new one. Gives the turns. */
export async function converse(world: World, line: Line, customers: number, goOn: () => boolean): Promise<number> {
  let turns = 0;
  async function talk() {
    while (goOn()) {
      const phone = world.newPhone();
      for (let turn = 0; turn < TURNS_EACH && goOn(); turn++, turns++) await world.ask(line, phone);
    }
  }
  await Promise.all(times(customers, talk));
  return turns;
}

/** `pids` are those of the server and of its database. */
export async function throughput(world: World, target: Line & { pids: number[] }, customers: number, ms: number) {
  const [end, cpuBefore, ownBefore] = [performance.now() + ms, cpuMs(target.pids), process.cpuUsage()];
  let turns = 0;
  const took = await timed(async () => {
    turns = await converse(world, target, customers, () => performance.now() < end);
  });
  const { user, system } = process.cpuUsage(ownBefore);
  return {
    perSecond: (turns / took) * 1000,
    cpuMs: (cpuMs(target.pids) - cpuBefore) / turns,
    generatorCpuMs: (user + system) / 1000 / turns,
  };
}
