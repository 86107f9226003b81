import { createRoute, lazyRouteComponent as lazy } from '@tanstack/react-router';
import { z } from 'zod';
import { rootRoute, workspaceRoute } from '../frame/routes.ts';

const getParentRoute = () => rootRoute;

/** A path on this server, so that a link cannot send someone elsewhere after they sign in. */
const OwnPath = z.string().regex(/^\/\w/);

export const accountRoutes = [
  createRoute({ getParentRoute, path: '/', component: lazy(() => import('./home.tsx'), 'Home') }),
  createRoute({ getParentRoute, path: '/join', component: lazy(() => import('./join.tsx'), 'Join') }),
  createRoute({
    getParentRoute,
    path: '/sign-in',
    validateSearch: z.object({ next: OwnPath.optional().catch(undefined) }),
    component: lazy(() => import('./sign-in.tsx'), 'SignIn'),
  }),
] as const;

/** Inside a workspace, as an API key belongs to one. */
export const ownAccountRoute = createRoute({
  getParentRoute: () => workspaceRoute,
  path: 'account',
  component: lazy(() => import('./account.tsx'), 'AccountPage'),
});
