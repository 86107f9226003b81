import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { Key } from '../contract/basics.ts';
import { Expect, MAX_SCENARIOS, Scenario } from '../contract/evals.ts';
import { Refusal } from '../platform/errors.ts';
import { readText } from '../platform/files.ts';
import { readYaml, type YamlSource } from '../platform/yaml.ts';

export interface Suite {
  agent?: string;
  scenarios: Scenario[];
}

const SuiteFile = z.strictObject({
  agent: Key.optional(),
  /** For every scenario in the file, unless it says otherwise. */
  expect: Expect.default({}),
  scenarios: z.array(Scenario).min(1, 'Add a scenario.'),
});

/** A file of scenarios, or every such file in a folder. Only for a path that the server's owner gave. */
export async function readSuite(path: string): Promise<Suite> {
  const paths = (await suiteFilesIn(path)) ?? [path];
  if (paths.length === 0) throw new Refusal(`${path} holds no .yaml file of scenarios.`);
  return parseSuite(await Promise.all(paths.sort().map(async (name) => ({ name, text: await readText(name) }))));
}

/** Undefined if there is no such folder. */
export async function suiteFilesIn(folder: string): Promise<string[] | undefined> {
  const names = await readdir(folder).catch(() => undefined);
  return names?.filter((name) => /^[^.].*\.ya?ml$/i.test(name)).map((name) => join(folder, name));
}

/** The mistakes of all the files are refused at once, each with its line. */
export function parseSuite(files: YamlSource[]): Suite {
  const suite: Suite = { scenarios: [] };
  const faults: string[] = [];
  for (const source of files) {
    try {
      const { agent, expect, scenarios } = readYaml(fitting(suite), source);
      suite.agent ??= agent;
      suite.scenarios.push(...scenarios.map((each) => ({ ...each, expect: together(expect, each.expect) })));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push(error.message);
    }
  }
  if (faults.length > 0) throw new Refusal(faults.join('\n'));
  return suite;
}

/** What is forbidden adds up, so that a scenario's own list does not lift the file's. */
function together(shared: Expect, own: Expect): Expect {
  const both = { ...shared, ...own };
  for (const kind of ['lacks', 'neverCalls'] as const) {
    if (shared[kind] && own[kind]) both[kind] = [...new Set([...shared[kind], ...own[kind]])];
  }
  return both;
}

function fitting(suite: Suite) {
  return SuiteFile.superRefine(({ agent, scenarios }, context) => {
    const fault = (path: PropertyKey[], message: string) => context.addIssue({ code: 'custom', path, message });
    if (agent && suite.agent && agent !== suite.agent) {
      fault(['agent'], `Another file of this suite names "${suite.agent}". Give each agent a folder of its own.`);
    }
    if (suite.scenarios.length + scenarios.length > MAX_SCENARIOS) {
      fault(['scenarios'], `A suite holds up to ${MAX_SCENARIOS} scenarios. Divide it.`);
    }
    const keys = new Set(suite.scenarios.map(({ key }) => key));
    for (const [index, { key }] of scenarios.entries()) {
      if (keys.has(key)) fault(['scenarios', index, 'key'], 'Another scenario has this key. Give each its own.');
      keys.add(key);
    }
  });
}
