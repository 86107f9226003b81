import { Hono, type MiddlewareHandler } from 'hono';
import { collectDefaultMetrics } from 'prom-client';
import { type Backlog, readBacklog, WORK_KINDS } from '../domain/backlog/backlog.ts';
import { listWorkspaceIds } from '../domain/workspaces/directory.ts';
import type { Platform } from '../platform/platform.ts';
import { requireBearer } from './bearer.ts';

export function metricsPage(platform: Platform, token: string) {
  const { registry, waiting, waitingSeconds } = platform.metrics;
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  return new Hono().get('/', requireBearer(token, 'Send "Authorization: Bearer <FOYER_METRICS_TOKEN>".'), async (c) => {
    // The counters matter most when the database is down.
    await measureBacklog(platform).catch((err) => {
      platform.log.warn({ err }, 'could not count waiting work');
      waiting.reset();
      waitingSeconds.reset();
    });
    return c.text(await registry.metrics(), 200, { 'content-type': registry.contentType });
  });
}

export function countWebhooks({ metrics }: Platform, channel: string): MiddlewareHandler {
  return async (c, next) => {
    await next();
    metrics.webhooks.inc({ channel, status: c.res.status });
  };
}

async function measureBacklog({ db, clock, metrics }: Platform): Promise<void> {
  const all: Backlog[] = [];
  for (const workspaceId of await listWorkspaceIds(db.shared)) {
    all.push(...(await db.inWorkspace(workspaceId, (tx) => readBacklog(tx, clock.now()))));
  }
  for (const kind of WORK_KINDS) {
    const some = all.filter((backlog) => backlog.kind === kind);
    const count = some.reduce((sum, backlog) => sum + backlog.count, 0);
    metrics.waiting.set({ kind }, count);
    metrics.waitingSeconds.set({ kind }, Math.max(0, ...some.map(({ longestMs }) => longestMs)) / 1000);
  }
}
