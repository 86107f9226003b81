import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ErrorBody } from '../contract/api/shapes.ts';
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
  return (await callServer(dataDir, action, body))?.json() as Promise<Answer> | undefined;
}

/** The same, for an answer that is too large to hold. */
export async function callServer(dataDir: string, action: string, body: object): Promise<Response | undefined> {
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
  if (!response.ok) throw new Refusal(((await response.json()) as ErrorBody).error.message);
  return response;
}
