import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { foyerCommand } from '../../test/support/program.ts';
import { type Section, workspace } from '../support/bench.ts';
import { timed, times } from '../support/timing.ts';

/** `foyer eval` from start to report, with an instant model and no judge. */
export const evals: Section = async ({ world, newFolder }, report) => {
  for (const count of [10, 100]) {
    const folder = newFolder();
    const [suite, file] = [join(folder, 'suite.yaml'), join(folder, 'workspace.yaml')];
    const steps = [{ say: 'Hello' }, { say: 'I am looking for a villa' }, { say: 'Near the sea' }];
    const scenarios = times(count, (index) => ({ key: `villa-${index}`, steps, expect: { lacks: ['sorry'] } }));
    writeFileSync(suite, JSON.stringify({ scenarios }));
    writeFileSync(file, JSON.stringify(workspace(world, 'bench').file));

    const took = await timed(async () => {
      const { code, output } = await foyerCommand(['eval', suite, '--workspace', file, '--out', folder], {});
      if (code !== 0) throw new Error(output);
    });
    report('A run, three turns a scenario, ms', `${count} scenarios`, took);
  }
};
