import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { z } from 'zod';
import { workspaceRoute } from '../frame/routes.ts';
import { maybe } from '../parts/address.ts';

export const overviewRoutes = [
  createRoute({
    getParentRoute: () => workspaceRoute,
    path: 'overview',
    validateSearch: z.object({ days: maybe(z.literal([7, 30, 90])) }),
    component: lazyRouteComponent(() => import('./overview.tsx'), 'Overview'),
  }),
] as const;
