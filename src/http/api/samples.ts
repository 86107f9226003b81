import { samplesApi } from '../../contract/api/samples.ts';
import { findSamples, type Originals, removeSampleScenarios, removeSamples } from '../../domain/workspaces/samples.ts';
import { listStarters, starterSuitePath } from '../../domain/workspaces/starters.ts';
import { readSuite } from '../../evals/suite.ts';
import { type Route, route } from './frame/route.ts';

async function readOriginals(): Promise<Originals> {
  const starters = await listStarters();
  const suites = await Promise.all(starters.map(async ({ key }) => readSuite(await starterSuitePath(key))));
  return { files: starters.map(({ file }) => file), scenarios: suites.flatMap(({ scenarios }) => scenarios) };
}

const namesOf = (things: { name: string }[]) => things.map(({ name }) => name);

export function samplesRoutes(): Route[] {
  let reading: Promise<Originals> | undefined;
  const readOnce = () => (reading ??= readOriginals());
  return [
    route(samplesApi.list, async ({ services, inWorkspace, member }) => {
      const originals = await readOnce();
      const { documents, matters, consultants, members, tools } = await inWorkspace((tx) =>
        findSamples(tx, services.vault, member, originals),
      );
      return {
        documents: documents.map(({ title }) => title),
        matters: namesOf(matters),
        consultants: namesOf(consultants),
        members: namesOf(members),
        tools: tools.map(({ key }) => key),
      };
    }),

    route(samplesApi.remove, async ({ services, inWorkspace, member, body }) => {
      const originals = await readOnce();
      await inWorkspace(async (tx) => {
        // First, as a closed matter's scenarios are out of reach.
        if (body.scenarios) await removeSampleScenarios(tx, member, originals);
        await removeSamples(tx, services.vault, member, originals);
      });
    }),
  ];
}
