import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../platform/errors.ts';

interface Control {
  url: string;
  token: string;
}

const pathIn = (dataDir: string) => join(dataDir, 'control.json');

/** Tells the command line how to reach this server. Returns the way to take that back. */
export async function leaveControlFile(dataDir: string, control: Control): Promise<() => Promise<void>> {
  await writeFile(pathIn(dataDir), JSON.stringify(control), { mode: 0o600 });
  return () => rm(pathIn(dataDir), { force: true });
}

/** Asks the server that runs on this data folder. Undefined if there is none. */
export async function askServer<Answer>(dataDir: string, action: string, body: object): Promise<Answer | undefined> {
  if (!existsSync(pathIn(dataDir))) return undefined;
  const { url, token } = JSON.parse(await readFile(pathIn(dataDir), 'utf8')) as Control;
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const response = await fetch(`${url}/control/${action}`, {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
  }).catch(() => undefined);
  // A crash leaves the file behind, and something else may have the port by now.
  if (!response || [401, 404].includes(response.status)) return undefined;
  const answer = await response.json();
  if (!response.ok) throw new Refusal((answer as { error: { message: string } }).error.message);
  return answer as Answer;
}
