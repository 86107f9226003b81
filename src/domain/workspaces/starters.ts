import { readdir, readFile } from 'node:fs/promises';
import type { Starter } from '../../contract/api/server.ts';
import { WorkspaceFile } from '../../contract/workspace-file.ts';
import { readYaml } from '../../platform/yaml.ts';

const EXAMPLES = new URL('../../../examples/', import.meta.url);

export async function listStarters(): Promise<(Starter & { file: WorkspaceFile })[]> {
  const folders = (await readdir(EXAMPLES, { withFileTypes: true })).filter((entry) => entry.isDirectory());
  return Promise.all(folders.map(({ name }) => readStarter(name)));
}

/** With no variables, so that nothing of the server's environment gets into a workspace unasked. */
async function readStarter(key: string): Promise<Starter & { file: WorkspaceFile }> {
  const text = await readFile(new URL(`${key}/workspace.yaml`, EXAMPLES), 'utf8');
  const file = readYaml(WorkspaceFile, { name: key, text, variables: {} });
  const [, openingComment = ''] = text.match(/^# (.*)/) ?? [];
  return { key, name: file.name ?? key, description: openingComment, file };
}
