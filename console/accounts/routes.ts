import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { z } from 'zod';
import { rootRoute } from '../frame/routes.ts';

const getParentRoute = () => rootRoute;

/** A path on this server, so that a link cannot send someone elsewhere after they sign in. */
const OwnPath = z.string().regex(/^\/\w/);

export const accountRoutes = [
  createRoute({ getParentRoute, path: '/', component: lazyRouteComponent(() => import('./home.tsx'), 'Home') }),
  createRoute({
    getParentRoute,
    path: '/sign-in',
    validateSearch: z.object({ next: OwnPath.optional().catch(undefined) }),
    component: lazyRouteComponent(() => import('./sign-in.tsx'), 'SignIn'),
  }),
] as const;
