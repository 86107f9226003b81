import { startServer } from '../../src/cli/server.ts';
import { readSettings } from '../../src/cli/settings.ts';
import { findQuietLeads } from '../../src/pipeline/follow-ups.ts';
import { sweep } from '../../src/pipeline/sweep.ts';
import { createLog } from '../../src/platform/log.ts';
import { openPlatform } from '../../src/platform/platform.ts';
import { startGraph } from '../simulators/graph.ts';
import { startModels } from '../simulators/models.ts';
import { freshDatabase } from './database.ts';
import { createWorkspace, type WorkspaceOptions } from './workspace.ts';

/** The real server on a real database, in this process, with simulators for all that is outside. */
export async function startFoyer({ env = {}, role = 'all' } = {}) {
  const [database, graph, models] = await Promise.all([freshDatabase(), startGraph(), startModels()]);
  const settings = readSettings({
    PORT: '0',
    FOYER_DATA: database.dataDir,
    DATABASE_URL: database.databaseUrl,
    FOYER_PRIVATE_HOSTS: '127.0.0.1',
    ...env,
  });
  settings.role = role as typeof settings.role;
  let ahead = 0;
  let stoppedAt: number | undefined;
  const clock = { now: () => (stoppedAt ?? Date.now()) + ahead };
  const logs: any[] = [];
  const log = createLog('info', {
    write(line) {
      logs.push(JSON.parse(line));
      if (logs.at(-1).level === 'error') console.error(line);
    },
  });

  async function start() {
    const platform = await openPlatform(settings, clock, log);
    const server = await startServer(platform, settings, []);
    return { ...server, stop: () => server.stop().then(platform.close) };
  }
  let server = await start();

  const foyer = {
    get url() {
      return server.url;
    },
    get services() {
      return server.services;
    },
    settings,
    clock,
    logs,
    graph,
    models,
    workspace: (options?: WorkspaceOptions) => createWorkspace(foyer, options),
    /** Moves the clock on, and lets what has become due happen. */
    async pass(ms: number) {
      ahead += ms;
      const { setups, courier } = server.services.pipeline;
      await sweep(server.services, setups, courier);
      await findQuietLeads(server.services, setups);
    },
    /** From here only `pass` moves the clock, however slow the machine. Gives the way to start it again. */
    stopClock() {
      stoppedAt = Date.now();
      return () => {
        stoppedAt = undefined;
      };
    },
    async restart() {
      await server.stop();
      server = await start();
    },
    /** A second server on the same database, which must be PostgreSQL. */
    startPeer: start,
    async close() {
      await Promise.all([graph.close(), models.close()]);
      await server.stop();
      await database.remove();
    },
  };
  return foyer;
}
