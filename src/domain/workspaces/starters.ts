import { readdir, readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { Account } from '../../contract/api/accounts.ts';
import type { Starter } from '../../contract/api/server.ts';
import { WorkspaceFile } from '../../contract/workspace-file.ts';
import { Refusal } from '../../platform/errors.ts';
import { readYaml } from '../../platform/yaml.ts';

const EXAMPLES = new URL('../../../examples/', import.meta.url);

/** With an `owner`, they take the place of each starter's first member. */
export async function listStarters(owner?: Account): Promise<(Starter & { file: WorkspaceFile })[]> {
  return Promise.all((await starterKeys()).map((key) => readStarter(key, owner)));
}

export async function starterKeys(): Promise<string[]> {
  const entries = await readdir(EXAMPLES, { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}

export async function starterSuitePath(key: string): Promise<string> {
  if (!(await starterKeys()).includes(key)) throw new Refusal(`There is no starter "${key}".`);
  return fileURLToPath(new URL(`${key}/evals`, EXAMPLES));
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
