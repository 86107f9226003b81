import { readFile } from 'node:fs/promises';
import { Refusal } from './errors.ts';

export function readBytes(path: string): Promise<Buffer> {
  return readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw new Refusal(`Could not read ${path}: ${error.code === 'ENOENT' ? 'there is no such file' : error.message}.`);
  });
}

export async function readText(path: string): Promise<string> {
  const bytes = await readBytes(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`${path} is not UTF-8 text. Save it again with the encoding UTF-8.`);
  }
}
