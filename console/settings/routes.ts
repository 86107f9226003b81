import { createRoute, lazyRouteComponent as lazy } from '@tanstack/react-router';
import { z } from 'zod';
import { AuditArea } from '../../src/contract/api/settings.ts';
import { LanguageCode } from '../../src/contract/basics.ts';
import { workspaceRoute } from '../frame/routes.ts';
import { leadSettingsRoutes } from '../leads/routes.ts';
import { MaybeText, maybe } from '../parts/address.ts';

const settingsRoute = createRoute({
  getParentRoute: () => workspaceRoute,
  path: 'settings',
  component: lazy(() => import('./layout.tsx'), 'SettingsLayout'),
});
const getParentRoute = () => settingsRoute;

const Adding = z.object({ add: maybe(z.boolean()) });

export const settingsRoutes = [
  settingsRoute.addChildren([
    createRoute({
      getParentRoute,
      path: '/',
      validateSearch: z.object({ language: maybe(LanguageCode) }),
      component: lazy(() => import('./general/general.tsx'), 'General'),
    }),
    createRoute({
      getParentRoute,
      path: 'channels',
      validateSearch: Adding,
      component: lazy(() => import('./channels/channels.tsx'), 'Channels'),
    }),
    createRoute({
      getParentRoute,
      path: 'channels/$key',
      component: lazy(() => import('./channels/channel.tsx'), 'ChannelPage'),
    }),
    createRoute({
      getParentRoute,
      path: 'models',
      validateSearch: Adding,
      component: lazy(() => import('./models/models.tsx'), 'Models'),
    }),
    createRoute({ getParentRoute, path: 'models/$key', component: lazy(() => import('./models/model.tsx'), 'Model') }),
    createRoute({
      getParentRoute,
      path: 'tools',
      validateSearch: Adding,
      component: lazy(() => import('./tools/tools.tsx'), 'Tools'),
    }),
    createRoute({ getParentRoute, path: 'tools/$key', component: lazy(() => import('./tools/tool.tsx'), 'ToolPage') }),
    ...leadSettingsRoutes(getParentRoute),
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
    createRoute({
      getParentRoute,
      path: 'audit-log',
      validateSearch: z.object({
        area: maybe(AuditArea),
        search: MaybeText,
      }),
      component: lazy(() => import('./audit-log/audit-log.tsx'), 'AuditLog'),
    }),
  ]),
] as const;
