import { existsSync } from 'node:fs';
import { access, constants, stat, statfs } from 'node:fs/promises';
import { ok, problem, skipped, type Verdict, warning } from '../connectors/findings.ts';
import type { Finding } from '../contract/channel.ts';
import { examine, type Section } from '../http/examine.ts';
import { SECOND } from '../platform/clock.ts';
import { Refusal } from '../platform/errors.ts';
import { askServer } from './control-file.ts';
import { requireDatabase } from './database.ts';
import { listeningUrl } from './server.ts';
import { readSettings, type Settings } from './settings.ts';
import { withPlatform } from './with-platform.ts';

const GIGABYTE = 1e9;
const MARKS: Record<Finding['state'], string> = {
  ok: 'ok',
  skipped: 'skipped',
  warning: 'WARNING',
  problem: 'PROBLEM',
};

/** Prints what is well and what is not. Only a problem fails the command. */
export async function doctor(environment: Record<string, string | undefined>): Promise<void> {
  const sections = await orProblem('Settings', async () => examineAll(readSettings(environment)));
  for (const { name, findings } of sections) console.log(`${name}\n${findings.map(describe).join('\n')}\n`);

  const states = sections.flatMap(({ findings }) => findings.map(({ state }) => state));
  const count = (wanted: Finding['state']) => states.filter((state) => state === wanted).length;
  console.log(`Problems: ${count('problem')}. Warnings: ${count('warning')}.`);
  if (count('problem') > 0) process.exitCode = 1;
}

function describe({ state, title, detail, mend }: Finding): string {
  const lines = [`${title}: ${detail}`, ...(mend ? [`To mend it: ${mend}`] : [])].join('\n');
  return `  ${MARKS[state].padEnd(9)}${lines.replaceAll('\n', `\n${' '.repeat(11)}`)}`;
}

/** A refusal says its own mend. */
function orProblem(name: string, work: () => Promise<Section[]>): Promise<Section[]> {
  return work().catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return [{ name, findings: [{ title: 'Cannot go on', state: 'problem', detail: error.message }] }];
  });
}

async function examineAll(settings: Settings): Promise<Section[]> {
  const running = await askServer<{ publicUrl: string; sections: Section[] }>(settings.dataDir, 'doctor', {});
  const publicUrl = running?.publicUrl ?? settings.publicUrl ?? listeningUrl(settings.host, settings.port);
  const folder = await checkFolder(settings.dataDir);
  const absent = settings.role === 'worker' ? 'A worker takes no commands.' : 'None is running on this data folder.';
  const findings = [
    { title: 'Settings', ...ok('They are valid.') },
    { title: 'Server', ...(running ? ok('It is running.') : skipped(absent)) },
    { title: 'Data folder', ...folder },
    { title: 'Public address', ...(await checkPublicUrl(publicUrl, running !== undefined)) },
  ];
  const machine = { name: 'This machine', findings };
  if (running || folder.state === 'problem') return [machine, ...(running?.sections ?? [])];

  const sections = await orProblem('Database', async () => {
    await requireDatabase(settings);
    return withPlatform(settings, (platform) => examine({ ...platform, publicUrl }));
  });
  return [machine, ...sections];
}

async function checkFolder(dataDir: string): Promise<Verdict> {
  if (!existsSync(dataDir)) return warning(`${dataDir} does not exist yet.`, 'Check FOYER_DATA, or run foyer serve.');
  const failure = await access(dataDir, constants.R_OK | constants.W_OK).catch((error: Error) => error);
  if (failure) return problem(`This user cannot write to ${dataDir}.`, 'Run this as the user that Foyer runs as.');
  const [stats, { bavail, bsize }] = await Promise.all([stat(dataDir), statfs(dataDir)]);
  if (!stats.isDirectory()) return problem(`${dataDir} is not a folder.`, 'Check FOYER_DATA.');
  const room = `${dataDir} has ${((bavail * bsize) / GIGABYTE).toFixed(1)} GB free.`;
  if (bavail * bsize < GIGABYTE) return warning(room, 'Make room: on a full disk, Foyer can take no messages.');
  if (process.platform !== 'win32' && stats.mode & 0o077) {
    return warning(`Other users of this machine can look into ${dataDir}.`, 'Give it the mode 700 with chmod.');
  }
  return ok(room);
}

async function checkPublicUrl(url: string, isRunning: boolean): Promise<Verdict> {
  if (!url.startsWith('https:')) {
    return warning(
      `Links and webhooks use ${url}, but WhatsApp and Slack call only a public https address.`,
      'Put Foyer behind a proxy with TLS, and set FOYER_PUBLIC_URL to its address.',
    );
  }
  if (!isRunning) return skipped(`${url} is tried only while the server runs.`);
  const failure = await fetch(`${url}/healthz`, { signal: AbortSignal.timeout(10 * SECOND), redirect: 'manual' }).then(
    async (response) => ((await response.text()) === 'ok' ? undefined : `it answered with ${response.status}`),
    (error) => error.cause?.message ?? error.message,
  );
  return failure
    ? problem(`${url}/healthz does not reach Foyer from here: ${failure}.`, 'Check its DNS, certificate and proxy.')
    : ok(`${url} reaches Foyer from here.`);
}
