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
  // A crash leaves the file behind, and something else may have the port by now.
  const name = await fetch(`${url}/control/name`, { headers })
    .then((response) => response.text())
    .catch(() => undefined);
  if (name !== 'foyer') return undefined;

  const request = { method: 'POST', headers, body: JSON.stringify(body) };
  const response = await fetch(`${url}/control/${action}`, request).catch((error) => {
    throw new Refusal(`The server at ${url} did not answer (${error.cause?.message ?? error.message}). Read its log.`);
  });
  if (!response.ok) throw new Refusal(((await response.json()) as ErrorBody).error.message);
  return response;
}
