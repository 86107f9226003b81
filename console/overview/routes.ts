import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { z } from 'zod';
import { workspaceRoute } from '../frame/routes.ts';

export const overviewRoutes = [
  createRoute({
    getParentRoute: () => workspaceRoute,
    path: 'overview',
    validateSearch: z.object({ days: z.literal([7, 30, 90]).optional().catch(undefined) }),
    component: lazyRouteComponent(() => import('./overview.tsx'), 'Overview'),
  }),
] as const;
