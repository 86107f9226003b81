import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { workspaceRoute } from '../frame/routes.ts';

export const inboxRoutes = [
  createRoute({
    getParentRoute: () => workspaceRoute,
    path: 'inbox',
    component: lazyRouteComponent(() => import('./inbox.tsx'), 'Inbox'),
  }),
] as const;
