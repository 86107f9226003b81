import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { foyerCommand } from '../../test/support/program.ts';
import type { Section } from '../support/bench.ts';
import { atEachSize, columnOf, history } from '../support/history.ts';
import { percentile, timed } from '../support/timing.ts';

const PAUSE_MS = 100;

/** `foyer backup`, while customers keep writing. */
export const backup: Section = (bench, report) =>
  atEachSize(bench, async (server, messages) => {
    const { settings } = await history(bench, messages);
    const [column, file] = [columnOf(messages), join(bench.newFolder(), 'backup.foyer')];
    const ask = () => timed(() => bench.world.ask(server, bench.world.newPhone()));
    await ask();

    let running = true;
    async function backUp() {
      const { code, output } = await foyerCommand(['backup', file], { FOYER_DATA: settings.dataDir });
      running = false;
      if (code !== 0) throw new Error(output);
    }
    async function keepAsking() {
      const waits: number[] = [];
      for (; running; await sleep(PAUSE_MS)) waits.push(await ask());
      return waits;
    }
    const [took, waits] = await Promise.all([timed(backUp), keepAsking()]);
    report('Backing up, s', column, took / 1000);
    report('The file, MB', column, statSync(file).size / 1e6);
    report('From webhook to reply meanwhile, median ms', column, percentile(waits, 50));
    report('The longest, ms', column, percentile(waits, 100));
  });
