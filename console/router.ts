import { createRouter } from '@tanstack/react-router';
import { accountRoutes, ownAccountRoute } from './accounts/routes.ts';
import { agentsRoutes } from './agents/routes.ts';
import { Crashed, NotFound } from './frame/dead-ends.tsx';
import { rootRoute, workspaceHomeRoute, workspaceRoute } from './frame/routes.ts';
import { inboxRoutes } from './inbox/routes.ts';
import { leadsRoutes } from './leads/routes.ts';
import { mattersRoutes } from './matters/routes.ts';
import { overviewRoutes } from './overview/routes.ts';
import { Loading } from './parts/states.tsx';
import { serverRoutes } from './server/routes.ts';
import { settingsRoutes } from './settings/routes.ts';

export const router = createRouter({
  routeTree: rootRoute.addChildren([
    ...accountRoutes,
    ...serverRoutes,
    workspaceRoute.addChildren([
      workspaceHomeRoute,
      ownAccountRoute,
      ...overviewRoutes,
      ...inboxRoutes,
      ...leadsRoutes,
      ...mattersRoutes,
      ...agentsRoutes,
      ...settingsRoutes,
    ]),
  ]),
  defaultPreload: 'intent',
  defaultPendingComponent: Loading,
  defaultNotFoundComponent: NotFound,
  defaultErrorComponent: Crashed,
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
}
