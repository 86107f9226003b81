import type { HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { pathOf } from '../../contract/api/endpoint.ts';
import { SECOND } from '../../platform/clock.ts';
import { rateLimit } from '../rate-limit.ts';
import type { Services } from '../services.ts';
import { accountsRoutes } from './accounts.ts';
import { agentsRoutes } from './agents.ts';
import { apiKeysRoutes } from './api-keys.ts';
import { chatAccountsRoutes } from './chat-accounts.ts';
import { evalsRoutes } from './evals.ts';
import { admitCaller, clientAddress } from './frame/access.ts';
import { answer } from './frame/answer.ts';
import { readInput } from './frame/input.ts';
import { openApiDocument } from './frame/openapi.ts';
import type { Route } from './frame/route.ts';
import { inboxRoutes } from './inbox.ts';
import { keptRoutes } from './kept.ts';
import { knowledgeRoutes } from './knowledge.ts';
import { leadsRoutes } from './leads.ts';
import { linksRoutes } from './links.ts';
import { liveRoutes } from './live.ts';
import { mattersRoutes } from './matters.ts';
import { membersRoutes } from './members.ts';
import { overviewRoutes } from './overview.ts';
import { panelRoutes } from './panel.ts';
import { peopleRoutes } from './people.ts';
import { playgroundRoutes } from './playground.ts';
import { rolloutRoutes } from './rollout.ts';
import { samplesRoutes } from './samples.ts';
import { serverRoutes } from './server.ts';
import { settingsRoutes } from './settings.ts';

const REQUESTS_IN_TEN_SECONDS = 10_000;

export function api(services: Services) {
  const areas: Record<string, Route[]> = {
    accounts: accountsRoutes(services),
    links: linksRoutes(services),
    server: serverRoutes(services),
    members: membersRoutes,
    'api-keys': apiKeysRoutes,
    live: liveRoutes(),
    agents: agentsRoutes,
    evals: evalsRoutes,
    rollout: [...rolloutRoutes, ...keptRoutes],
    playground: playgroundRoutes,
    knowledge: knowledgeRoutes,
    samples: samplesRoutes(),
    matters: mattersRoutes,
    panel: panelRoutes,
    'chat-accounts': chatAccountsRoutes,
    inbox: inboxRoutes,
    people: peopleRoutes,
    leads: leadsRoutes,
    settings: settingsRoutes,
    overview: overviewRoutes,
  };
  const requests = rateLimit(services.clock, 'requests', REQUESTS_IN_TEN_SECONDS, 10 * SECOND);
  const app = new Hono<{ Bindings: HttpBindings }>();

  for (const { endpoint, handler } of Object.values(areas).flat()) {
    app.on(endpoint.method, pathOf(endpoint).replace(/\{(\w+)\}/g, ':$1'), async (http) => {
      http.header('cache-control', 'no-store');
      http.header('x-content-type-options', 'nosniff');
      const caller = await admitCaller(services, http, endpoint.access);
      requests.take(caller.member?.id ?? caller.account?.id ?? clientAddress(http));
      const input = await readInput(endpoint, http);
      return answer(endpoint, http, await handler({ services, http, ...caller, ...input }));
    });
  }

  let document: object | undefined;
  return app.get('/api/v1/openapi.json', (http) => {
    document ??= openApiDocument(areas, services.publicUrl);
    return http.json(document);
  });
}
