import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { streamSSE } from 'hono/streaming';
import { type Change, liveApi } from '../../contract/api/live.ts';
import { privateToOthers } from '../../domain/conversations/own.ts';
import { SECOND } from '../../platform/clock.ts';
import { Refusal } from '../../platform/errors.ts';
import { repeating } from '../../platform/repeating.ts';
import type { Services } from '../services.ts';
import { admitCaller } from './frame/access.ts';
import { type Http, type MemberCaller, type Route, route } from './frame/route.ts';

const GATHER_MS = 200;
/** Keeps a proxy from closing a quiet stream, and ends one whose signal to end was lost. */
const HEARTBEAT_MS = 20 * SECOND;
/** Past this, a change names only its topic, so a client that reads slowly cannot make the list grow. */
const MOST_IDS = 100;
const MOST_STREAMS = 50;

export function liveRoutes(): Route[] {
  const streams = new Map<string, number>();

  function hold(memberId: string, ended: AbortSignal): void {
    const count = (change: number) => streams.set(memberId, (streams.get(memberId) ?? 0) + change);
    if (streams.get(memberId) === MOST_STREAMS) {
      throw new Refusal(`You have ${MOST_STREAMS} streams of changes open. Close some first.`, 'too-many');
    }
    count(+1);
    ended.addEventListener('abort', () => count(-1));
  }

  return [
    route(liveApi.changes, (call) => {
      const ended = new AbortController();
      hold(call.member.id, ended.signal);
      return streamChanges(call, ended);
    }),
  ];
}

function streamChanges(call: MemberCaller & { services: Services; http: Http }, ended: AbortController): Response {
  const { services, http, workspaceId, account, member, inWorkspace } = call;
  const end = () => ended.abort();
  const recheck = () => hasAccess(services, http).then((has) => has || end());
  http.env.outgoing.on('close', end);
  services.stopping.addEventListener('abort', end, { signal: ended.signal });
  if (services.stopping.aborted || http.env.outgoing.closed) end();

  const response = streamSSE(http, async (stream) => {
    const unsent = new Map<string, Change>();
    const sending = repeating(HEARTBEAT_MS, end, async () => {
      const changes = [...unsent.values()];
      unsent.clear();
      const shown = await withoutPrivate({ member, inWorkspace }, changes);
      // Even an empty event would tell when a colleague writes.
      if (shown.length > 0 || changes.length === 0) await stream.writeSSE({ data: JSON.stringify(shown) });
      await sleep(GATHER_MS);
    });
    const unsubscribe = services.db.signals.subscribe(({ topic, id, workspaceId: where }) => {
      if (!where && account && id === account.id) void recheck();
      if (where !== workspaceId || topic === 'jobs' || topic === 'hearing') return;
      if (topic === 'members' || topic === 'settings') void recheck();
      const change = unsent.size < MOST_IDS ? { topic, id } : { topic };
      unsent.set(JSON.stringify(change), change);
      sending.wake();
    });
    const rechecking = setInterval(recheck, HEARTBEAT_MS);

    sending.wake();
    if (!ended.signal.aborted) await once(ended.signal, 'abort');
    unsubscribe();
    clearInterval(rechecking);
    void sending.stop();
  });
  // A proxy must not hold events back, and a stopping server must not wait on the connection.
  response.headers.set('x-accel-buffering', 'no');
  response.headers.set('connection', 'close');
  return response;
}

async function withoutPrivate(
  { member, inWorkspace }: Pick<MemberCaller, 'member' | 'inWorkspace'>,
  changes: Change[],
) {
  const ids = changes.flatMap(({ topic, id }) => (topic === 'conversation' && id ? id : []));
  if (ids.length === 0) return changes;
  const hidden = await inWorkspace((tx) => privateToOthers(tx, member.id, ids));
  return changes.filter(({ id = '' }) => !hidden.has(id));
}

async function hasAccess(services: Services, http: Http): Promise<boolean> {
  try {
    return Boolean(await admitCaller(services, http, liveApi.changes.access));
  } catch (err) {
    if (!(err instanceof Refusal)) services.log.warn({ err }, 'could not check who follows changes');
    return false;
  }
}
