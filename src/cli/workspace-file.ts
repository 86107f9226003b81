import { dirname, join, resolve } from 'node:path';
import { UnreadableDocument } from '../connectors/documents/document.ts';
import { readDocument } from '../connectors/documents/read-document.ts';
import { WorkspaceFile, WorkspaceFileWithPaths } from '../contract/workspace-file.ts';
import { readSuite, suiteFilesIn } from '../evals/suite.ts';
import { Refusal } from '../platform/errors.ts';
import { readBytes, readText } from '../platform/files.ts';
import { readYaml } from '../platform/yaml.ts';

/** Only the command line resolves `${NAME}` and `file:`: content sent to the API must not be able to read the server. */
export async function readWorkspaceFile(path: string): Promise<WorkspaceFile> {
  const source = { name: path, text: await readText(path), variables: process.env };
  const written = readYaml(WorkspaceFileWithPaths, source);

  const faults = new Map<number, string>();
  const knowledge = [];
  for (const [index, { file, ...document }] of written.knowledge.entries()) {
    try {
      knowledge.push(file ? { ...document, text: await textOf(resolve(dirname(path), file)) } : document);
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof UnreadableDocument)) throw error;
      faults.set(index, error.message);
    }
  }
  if (faults.size === 0) return WorkspaceFile.parse({ ...written, knowledge });

  // Read once more, which refuses each of them with its line.
  const refusing = WorkspaceFileWithPaths.superRefine((_, context) => {
    for (const [index, message] of faults) {
      context.addIssue({ code: 'custom', path: ['knowledge', index, 'file'], message });
    }
  });
  return readYaml(refusing, source) as never;
}

/** An agent for which the file lists no scenarios gets those in `evals/<agent>` beside it, or else in `evals`. */
export async function readWorkspaceWithEvals(path: string): Promise<WorkspaceFile> {
  const file = await readWorkspaceFile(path);
  const agents = Object.keys(file.agents);
  const evals = join(dirname(path), 'evals');
  for (const agent of [...agents, undefined]) {
    const folder = join(evals, agent ?? '');
    if (!(await suiteFilesIn(folder))?.length) continue;
    const suite = await readSuite(folder);
    const key = suite.agent ?? agent ?? (agents.length === 1 ? agents[0] : undefined);
    if (key && agents.includes(key)) file.scenarios[key] ??= suite.scenarios;
    else console.warn(`${folder} is left out. To apply it too, set its \`agent\` to ${agents.join(' or ')}.`);
  }
  // A suite's shared checks must take the schema's order, or `serve` and `apply` would each see a change.
  return WorkspaceFile.parse(file);
}

async function textOf(path: string): Promise<string> {
  const { text, warnings } = await readDocument({ bytes: await readBytes(path), name: path });
  for (const warning of warnings) console.warn(`${path}: ${warning}`);
  return text;
}

export function chooseAgent(file: WorkspaceFile, wanted: string | undefined): string {
  const keys = Object.keys(file.agents);
  const key = wanted ?? (keys.length === 1 ? keys[0] : undefined);
  if (key && keys.includes(key)) return key;
  throw new Refusal(`Choose an agent with --agent: ${keys.join(' or ')}.`);
}
