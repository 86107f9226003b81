import { readdir, readFile } from 'node:fs/promises';
import type { Account } from '../../contract/api/accounts.ts';
import type { Starter } from '../../contract/api/server.ts';
import { WorkspaceFile } from '../../contract/workspace-file.ts';
import { readYaml } from '../../platform/yaml.ts';

const EXAMPLES = new URL('../../../examples/', import.meta.url);

/** With an `owner`, they take the place of each starter's first member. */
export async function listStarters(owner?: Account): Promise<(Starter & { file: WorkspaceFile })[]> {
  const folders = (await readdir(EXAMPLES, { withFileTypes: true })).filter((entry) => entry.isDirectory());
  return Promise.all(folders.map(({ name }) => readStarter(name, owner)));
}

/** Nothing of the server's environment gets into a workspace unasked. */
async function readStarter(key: string, owner: Account | undefined): Promise<Starter & { file: WorkspaceFile }> {
  const text = await readFile(new URL(`${key}/workspace.yaml`, EXAMPLES), 'utf8');
  const file = readYaml(WorkspaceFile, {
    name: key,
    text,
    variables: { OWNER_EMAIL: owner?.email, OWNER_NAME: owner?.name },
  });
  const [, openingComment = ''] = text.match(/^# (.*)/) ?? [];
  return { key, name: file.name ?? key, description: openingComment, file };
}
