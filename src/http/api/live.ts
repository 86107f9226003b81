import { once } from 'node:events';
import { streamSSE } from 'hono/streaming';
import { type Change, liveApi } from '../../contract/api/live.ts';
import { SECOND } from '../../platform/clock.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Services } from '../services.ts';
import { admitCaller } from './frame/access.ts';
import { type Http, type Route, route } from './frame/route.ts';

const GATHER_MS = 200;
/** Keeps a proxy from closing a quiet stream, and ends one whose signal to end was lost. */
const HEARTBEAT_MS = 20 * SECOND;
const MOST_IDS = 100;

export const liveRoutes: Route[] = [
  route(liveApi.changes, ({ services, http, workspaceId, account }) => {
    http.header('x-accel-buffering', 'no');
    http.header('connection', 'close');
    return streamSSE(http, async (stream) => {
      const unsent = new Map<string, Change>();
      let gathering: NodeJS.Timeout | undefined;
      const ended = new AbortController();
      const end = () => ended.abort();

      function flush(): void {
        const changes = [...unsent.values()];
        unsent.clear();
        gathering = undefined;
        void stream.writeSSE({ data: JSON.stringify(changes) });
      }

      const recheck = () => hasAccess(services, http).then((has) => has || end());
      const unsubscribe = services.db.signals.subscribe(({ topic, id, workspaceId: where }) => {
        if (!where && account && id === account.id) void recheck();
        if (where !== workspaceId || topic === 'jobs') return;
        if (topic === 'members' || topic === 'settings') void recheck();
        const change = unsent.size < MOST_IDS ? { topic, id } : { topic };
        unsent.set(JSON.stringify(change), change);
        gathering ??= setTimeout(flush, GATHER_MS);
      });
      const heartbeat = setInterval(() => recheck().then(flush), HEARTBEAT_MS);
      services.stopping.addEventListener('abort', end, { signal: ended.signal });
      stream.onAbort(end);

      void stream.writeSSE({ data: '[]', retry: SECOND });
      if (!services.stopping.aborted) await once(ended.signal, 'abort');
      unsubscribe();
      clearInterval(heartbeat);
      clearTimeout(gathering);
    });
  }),
];

async function hasAccess(services: Services, http: Http): Promise<boolean> {
  try {
    return Boolean(await admitCaller(services, http, liveApi.changes.access));
  } catch (err) {
    if (!(err instanceof Refusal)) services.log.warn({ err }, 'could not check who follows changes');
    return false;
  }
}
