import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSettings } from '../../src/cli/settings.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { createLog } from '../../src/platform/log.ts';
import { openPlatform, type Platform } from '../../src/platform/platform.ts';
import { onServer } from '../../test/support/database.ts';
import { startPostgres } from '../../test/support/postgres.ts';
import { foyerServer } from '../../test/support/program.ts';
import type { Defer } from '../../test/support/teardown.ts';
import type { Report } from './table.ts';
import { startWorld, type World } from './world.ts';

export type Bench = Awaited<ReturnType<typeof openBench>>;
export type Section = (bench: Bench, report: Report) => Promise<void>;
export type Installation = Awaited<ReturnType<Bench['install']>>;
export type Server = Awaited<ReturnType<Installation['serve']>>;
type Database = 'PostgreSQL' | 'embedded';

export const OWNER = 'ana@example.com';

/** A workspace that does not wait for further messages, and whose number is not held to Meta's limit on sends. */
export function workspace(world: World, slug: string, { thinkMs = 0, sendsPerSecond = 100_000 } = {}) {
  const number = world.newNumber(sendsPerSecond);
  const file = {
    slug,
    monthlyBudget: 1_000_000,
    members: [{ email: OWNER, role: 'owner', apiKey: crypto.randomUUID() }],
    models: { main: world.model(thinkMs) },
    agents: { desk: { model: 'main', instructions: 'You are a helpful assistant.', gatherMs: 0, rollout: 'everyone' } },
    channels: { sales: { ...number.settings, agent: 'desk' }, unused: { kind: 'whatsapp', agent: 'desk' } },
  };
  return { number, file };
}

/** What sections share. All of it is removed when the run ends. */
export async function openBench(database: Database, defer: Defer) {
  const root = mkdtempSync(join(tmpdir(), 'foyer-bench-'));
  defer(() => rmSync(root, { recursive: true }));
  const world = await startWorld();
  defer(world.close);
  const newFolder = () => mkdtempSync(join(root, 'foyer_'));
  let starting: ReturnType<typeof startPostgres> | undefined;

  async function newDatabase() {
    if (!starting) defer(async () => (await starting)?.close());
    starting ??= startPostgres();
    const [postgres, name] = [await starting, `foyer_${crypto.randomUUID().slice(0, 8)}`];
    await onServer(`create database ${name}`, postgres.url);
    return { url: new URL(name, postgres.url).href, pid: postgres.pid() };
  }

  async function install(kind = database, workspaces = [workspace(world, 'bench')]) {
    const [folder, postgres] = [newFolder(), kind === 'PostgreSQL' ? await newDatabase() : undefined];
    const env = { FOYER_DATA: folder, DATABASE_URL: postgres?.url };
    const args = workspaces.flatMap(({ file }) => {
      const path = join(folder, `${file.slug}.yaml`);
      writeFileSync(path, JSON.stringify(file));
      return ['--workspace', path];
    });
    const { number, file } = workspaces[0]!;

    return {
      file,
      settings: readSettings(env),
      /** The built `foyer serve`, in a process of its own. */
      async serve() {
        const server = await foyerServer(args, env);
        defer(server.kill);
        /** A path in the workspace, asked by its first member of this role. Gives JSON parsed, and a file as text. */
        async function call(path: string, body?: string, role = 'owner'): Promise<any> {
          const url = `${server.url}/api/v1/workspaces/${file.slug}${path}`;
          const headers = { authorization: `Bearer ${file.members.find((member) => member.role === role)!.apiKey}` };
          const response = await fetch(url, { method: body ? 'POST' : 'GET', headers, body });
          if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
          return response.headers.get('content-type')?.includes('json') ? response.json() : response.text();
        }
        const pids = postgres ? [server.pid, postgres.pid] : [server.pid];
        return { ...server, number, pids, call, stop: () => server.kill('SIGTERM') };
      },
      /** Opens the database in this process, while no server runs. */
      async inside<Result>(work: (platform: Platform) => Promise<Result>): Promise<Result> {
        const platform = await openPlatform(readSettings(env), systemClock, createLog('error'));
        return work(platform).finally(platform.close);
      },
    };
  }

  return { world, database, defer, newFolder, newDatabase, install, histories: new Map<number, unknown>() };
}
