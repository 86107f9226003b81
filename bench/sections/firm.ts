import { setTimeout as sleep } from 'node:timers/promises';
import { OWNER, type Section, type Server, workspace } from '../support/bench.ts';
import { createProse } from '../support/prose.ts';
import { timed, times } from '../support/timing.ts';
import { timeRequest } from './lists.ts';

const RUNS = 5;
const DOCUMENTS_A_MATTER = 3;

async function runScenarios(server: Server): Promise<string> {
  const { id } = await server.call('/agents/desk/eval-runs', '{}');
  for (;;) {
    const { state, reason } = (await server.call('/agents/desk/eval-runs')).items[0];
    if (state === 'done') return id;
    if (state !== 'running') throw new Error(reason);
    await sleep(100);
  }
}

/** The lists that grow with what a firm sets up, where `lists` has those that grow with its history. */
export const firm: Section = async ({ world, install, database }, report) => {
  const { write } = createProse();
  for (const [column, scale] of Object.entries({ Usual: 1, 'Ten times': 10 })) {
    const { number, file } = workspace(world, 'firm');
    const matters = times(100 * scale, (n) => ({ key: `matter-${n}`, name: write(n, 3), members: [OWNER] }));
    const knowledge = times(DOCUMENTS_A_MATTER * matters.length, (n) => ({
      key: `document-${n}`,
      title: write(n, 4),
      text: write(n, 300),
      matter: matters[n % matters.length]!.key,
    }));
    const desk = times(20 * scale, (n) => ({ key: `scenario-${n}`, steps: [{ say: 'Hello' }, { say: write(n, 8) }] }));
    const whole = { ...file, matters, knowledge, scenarios: { desk } };
    const installation = await install(database, [{ number, file: whole }]);

    let server!: Server;
    report('Applying it all and starting, ms', column, await timed(async () => (server = await installation.serve())));
    const runs: string[] = [];
    const took = await timed(async () => {
      while (runs.length < RUNS) runs.push(await runScenarios(server));
    });
    report('Running the scenarios, ms', column, took / RUNS);

    const requests = {
      '100 (1,000) matters': '/matters',
      'A search in them': '/matters?search=zeppelin',
      'The panel': '/panel',
      "A matter's documents, of 300 (3,000) in all": '/knowledge/documents?matter=matter-7',
      'Their categories': '/knowledge/categories?matter=matter-7',
      '20 (200) scenarios': '/agents/desk/scenarios',
      'Their runs': '/agents/desk/eval-runs',
      'One run': `/agents/desk/eval-runs/${runs[1]}`,
      'Two runs, compared': `/agents/desk/eval-runs/${runs[1]}/comparison?against=${runs[0]}`,
      'The gate': '/agents/desk/gate',
    };
    for (const [name, path] of Object.entries(requests)) {
      report(`${name}, p95 ms`, column, (await timeRequest(server, path)).p95);
    }
    await server.stop();
  }
};
