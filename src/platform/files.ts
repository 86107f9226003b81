import { readFile } from 'node:fs/promises';
import { Refusal } from './errors.ts';

export function readBytes(path: string): Promise<Buffer> {
  return readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw unreadable(path, error);
  });
}

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'this user may not',
};

export const unreadable = (path: string, { code = '', message }: NodeJS.ErrnoException) =>
  new Refusal(`Could not read ${path}: ${CAUSES[code] ?? message}.`);

export async function readText(path: string): Promise<string> {
  const bytes = await readBytes(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`${path} is not UTF-8 text. Save it again with the encoding UTF-8.`);
  }
}
