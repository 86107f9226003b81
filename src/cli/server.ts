import { once, setMaxListeners } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { WorkspaceFile } from '../contract/workspace-file.ts';
import { keepSessions } from '../domain/accounts/sessions.ts';
import { COMMAND_LINE } from '../domain/audit/audit.ts';
import { applyWorkspaceFile } from '../domain/workspaces/apply.ts';
import { startEvalRuns } from '../evals/job.ts';
import { acceptingFirst } from '../http/accepting.ts';
import { createApp, createWorkerApp } from '../http/app.ts';
import type { ModelKey, Services } from '../http/services.ts';
import { trackHearing } from '../pipeline/deliver/hearing.ts';
import { createPipeline } from '../pipeline/pipeline.ts';
import { SECOND } from '../platform/clock.ts';
import { Refusal } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { newToken } from '../platform/vault.ts';
import { leaveControlFile } from './control-file.ts';
import type { Settings } from './settings.ts';

export interface RunningServer {
  /** Where it listens. */
  url: string;
  services: Services;
  /** Finishes what is under way. The platform stays open. */
  stop(): Promise<void>;
}

const DRAIN_REQUESTS_MS = 2 * SECOND;

export async function startServer(
  platform: Platform,
  settings: Settings,
  files: WorkspaceFile[],
  modelKeys: ModelKey[] = [],
): Promise<RunningServer> {
  await platform.db.transaction(async (tx) => {
    for (const file of files) await applyWorkspaceFile(tx, platform.vault, COMMAND_LINE, file);
  });

  // Longer than a proxy's own, or it would reuse a connection just as Foyer closes it.
  const server = createServer({ keepAliveTimeout: 125 * SECOND });
  const url = await listen(server, settings);
  const publicUrl = settings.publicUrl ?? url;
  const pipeline = createPipeline(platform, publicUrl);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const services: Services = {
    ...platform,
    pipeline,
    publicUrl,
    modelKeys,
    sessions: keepSessions(platform, publicUrl),
    stopping: stopping.signal,
    controlToken: newToken(),
    metricsToken: settings.metricsToken,
  };
  const { role, dataDir } = settings;
  const app = role === 'worker' ? createWorkerApp(services) : createApp(services);
  server.on('request', acceptingFirst(server, getRequestListener(app.fetch)));
  if (role === 'http') pipeline.startWithoutWorkers();
  else pipeline.start();
  if (role !== 'http') startEvalRuns(platform, pipeline, stopping.signal);
  const hearing = trackHearing(platform, pipeline.courier, role !== 'worker');
  const removeControlFile =
    role === 'worker' ? undefined : await leaveControlFile(dataDir, { url, token: services.controlToken });

  return {
    url,
    services,
    async stop() {
      stopping.abort();
      await hearing.stop();
      await removeControlFile?.();
      const cut = setTimeout(() => server.closeAllConnections(), DRAIN_REQUESTS_MS);
      await new Promise((closed) => server.close(closed));
      clearTimeout(cut);
      await pipeline.stop();
    },
  };
}

async function listen(server: Server, { host, port }: Settings): Promise<string> {
  await once(server.listen({ host, port, backlog: 4096 }), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'it is in use' : error.message;
    throw new Refusal(`Could not listen on ${host}, port ${port}: ${cause}. Set PORT or FOYER_HOST.`);
  });
  return listeningUrl(host, (server.address() as AddressInfo).port);
}

export function listeningUrl(host: string, port: number): string {
  const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}
