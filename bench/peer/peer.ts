import { type ChildProcess, execFileSync, fork, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../../test/support/postgres.ts';
import { type Bench, workspace } from '../support/bench.ts';

const PACKAGES = [
  'chat@4.50.0',
  '@chat-adapter/whatsapp@4.45.0',
  '@chat-adapter/state-pg@4.45.0',
  '@chat-adapter/state-redis@4.41.1',
  'ai@7.1.24',
  '@ai-sdk/anthropic@4.0.129',
  '@hono/node-server@2.2.1',
  'zod@4.7.4',
];

export const hasRedis = () => !spawnSync('redis-server', ['--version']).error;

/** Installed once, outside the repository, so that Foyer's own packages stay as they are. */
function installed(): string {
  const folder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'foyer-bench');
  const marker = join(folder, encodeURIComponent(PACKAGES.join()));
  if (!existsSync(marker)) {
    mkdirSync(folder, { recursive: true });
    execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', '--loglevel=error', ...PACKAGES]);
    writeFileSync(marker, '');
  }
  copyFileSync(new URL('app.mjs', import.meta.url), join(folder, 'app.mjs'));
  return join(folder, 'app.mjs');
}

/** Gives the way to end the process, which the end of the run takes too. */
function owned({ defer }: Bench, child: ChildProcess) {
  const ended = once(child, 'exit');
  const stop = () => child.kill('SIGKILL') && ended;
  defer(stop);
  return stop;
}

async function startRedis(bench: Bench) {
  const port = await freePort();
  const child = spawn('redis-server', ['--bind', '127.0.0.1', '--port', port], { cwd: bench.newFolder() });
  const stop = owned(bench, child);
  await new Promise((ready) => child.stdout.on('data', (text) => text.includes('Ready to accept') && ready(text)));
  return { url: `redis://127.0.0.1:${port}`, pid: child.pid!, stop };
}

export async function startPeer(bench: Bench, kind: 'PostgreSQL' | 'Redis') {
  const redis = kind === 'Redis' ? await startRedis(bench) : undefined;
  const store = redis ?? (await bench.newDatabase());
  const { number, file } = workspace(bench.world, 'peer');
  const { instructions } = file.agents.desk;
  const settings = { storeUrl: store.url, number: number.settings, connection: file.models.main, instructions };
  const child = fork(installed(), [JSON.stringify(settings)], { execArgv: [], env: { NODE_ENV: 'production' } });
  const stop = owned(bench, child);
  const port = await new Promise((ready, fail) =>
    child.on('message', ready).on('exit', () => fail(new Error('The peer did not start.'))),
  );
  return {
    url: `http://127.0.0.1:${port}`,
    number,
    pids: [child.pid!, store.pid],
    async stop() {
      await stop();
      await redis?.stop();
    },
  };
}
