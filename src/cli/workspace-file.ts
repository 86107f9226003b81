import { dirname, resolve } from 'node:path';
import { UnreadableDocument } from '../connectors/documents/document.ts';
import { readDocument } from '../connectors/documents/read-document.ts';
import { WorkspaceFile, WorkspaceFileWithPaths } from '../contract/workspace-file.ts';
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
    for (const [index, message] of faults)
      context.addIssue({ code: 'custom', path: ['knowledge', index, 'file'], message });
  });
  return readYaml(refusing, source) as never;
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
