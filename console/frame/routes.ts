import { createRootRoute, createRoute, lazyRouteComponent } from '@tanstack/react-router';

export const rootRoute = createRootRoute();

/** The parent of every screen in a workspace. */
export const workspaceRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: '/w/$slug',
  component: lazyRouteComponent(() => import('./shell.tsx'), 'Shell'),
});

export const workspaceHomeRoute = createRoute({
  getParentRoute: () => workspaceRoute,
  path: '/',
  component: lazyRouteComponent(() => import('./shell.tsx'), 'WorkspaceHome'),
});
