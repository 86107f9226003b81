import { createRoute, lazyRouteComponent as lazy } from '@tanstack/react-router';
import { workspaceRoute } from '../frame/routes.ts';

const settingsRoute = createRoute({
  getParentRoute: () => workspaceRoute,
  path: 'settings',
  component: lazy(() => import('./layout.tsx'), 'SettingsLayout'),
});
const getParentRoute = () => settingsRoute;

export const settingsRoutes = [
  settingsRoute.addChildren([
    createRoute({ getParentRoute, path: '/', component: lazy(() => import('./general.tsx'), 'General') }),
    createRoute({ getParentRoute, path: 'channels', component: lazy(() => import('./channels.tsx'), 'Channels') }),
    createRoute({ getParentRoute, path: 'models', component: lazy(() => import('./models.tsx'), 'Models') }),
    createRoute({
      getParentRoute,
      path: 'members',
      component: lazy(() => import('../members/members.tsx'), 'Members'),
    }),
    createRoute({
      getParentRoute,
      path: 'alerts',
      component: lazy(() => import('../overview/alert-settings.tsx'), 'AlertSettings'),
    }),
    createRoute({ getParentRoute, path: 'audit-log', component: lazy(() => import('./audit-log.tsx'), 'AuditLog') }),
  ]),
] as const;
