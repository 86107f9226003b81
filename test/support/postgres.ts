import { execFile, execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { listen } from './http.ts';

/** Debian keeps the server's programs off the PATH. */
const DEBIAN = '/usr/lib/postgresql';

export async function freePort() {
  const server = await listen(() => {});
  await server.close();
  return new URL(server.url).port;
}

/** A PostgreSQL server of one's own, with default settings, on a free loopback port. */
export async function startPostgres() {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'foyer-postgres-')), await freePort()];
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const PATH = [process.env.PATH, ...versions.map((version) => `${DEBIAN}/${version}/bin`)].join(delimiter);
  // It will not run as root.
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'postgres']));
  const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);

  const options = { ...user, cwd: folder, env: { PATH, PGDATA: join(folder, 'data'), LANG: 'C.UTF-8' } };
  const run = (program: string, ...args: string[]) => promisify(execFile)(program, args, options);
  const pidFile = join(folder, 'data/postmaster.pid');
  const start = () => run('pg_ctl', 'start', '-l', 'log', '-o', `-h 127.0.0.1 -p ${port} -k ''`);
  /** `immediate` is a crash: the next start has to recover. */
  const stop = (mode: 'fast' | 'immediate') => run('pg_ctl', 'stop', '-m', mode);

  await run('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-sync');
  await start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    pid: () => Number.parseInt(readFileSync(pidFile, 'utf8'), 10),
    start,
    stop,
    async close() {
      if (existsSync(pidFile)) await stop('immediate');
      rmSync(folder, { recursive: true });
    },
  };
}
