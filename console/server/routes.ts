import { createRoute, lazyRouteComponent as lazy } from '@tanstack/react-router';
import { rootRoute } from '../frame/routes.ts';

const serverRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: '/server',
  component: lazy(() => import('./layout.tsx'), 'ServerLayout'),
});
const getParentRoute = () => serverRoute;

export const serverRoutes = [
  serverRoute.addChildren([
    createRoute({ getParentRoute, path: '/', component: lazy(() => import('./workspaces.tsx'), 'Workspaces') }),
    createRoute({ getParentRoute, path: 'new', component: lazy(() => import('./new-workspace.tsx'), 'NewWorkspace') }),
  ]),
] as const;
