import { readFile } from 'node:fs/promises';
import { WorkspaceFile } from '../contract/workspace-file.ts';
import { Refusal } from '../platform/errors.ts';
import { readYaml } from '../platform/yaml.ts';

/** Only the command line resolves `${NAME}`: content sent to the API must not be able to read the environment. */
export async function readWorkspaceFile(path: string): Promise<WorkspaceFile> {
  return readYaml(WorkspaceFile, { name: path, text: await readText(path), variables: process.env });
}

async function readText(path: string): Promise<string> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw new Refusal(`Could not read ${path}: ${error.code === 'ENOENT' ? 'there is no such file' : error.message}.`);
  });
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`${path} is not UTF-8 text. Save it again with the encoding UTF-8.`);
  }
}
