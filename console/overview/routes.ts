import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { workspaceRoute } from '../frame/routes.ts';

export const overviewRoutes = [
  createRoute({
    getParentRoute: () => workspaceRoute,
    path: 'overview',
    component: lazyRouteComponent(() => import('./overview.tsx'), 'Overview'),
  }),
] as const;
