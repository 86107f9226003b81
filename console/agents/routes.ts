import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { workspaceRoute } from '../frame/routes.ts';

const agentRoute = createRoute({ getParentRoute: () => workspaceRoute, path: 'agents/$agent' });

export const agentsRoutes = [
  createRoute({
    getParentRoute: () => workspaceRoute,
    path: 'agents',
    component: lazyRouteComponent(() => import('./agents.tsx'), 'Agents'),
  }),
  agentRoute.addChildren([
    createRoute({
      getParentRoute: () => agentRoute,
      path: 'playground',
      component: lazyRouteComponent(() => import('./playground.tsx'), 'Playground'),
    }),
    createRoute({
      getParentRoute: () => agentRoute,
      path: 'knowledge',
      component: lazyRouteComponent(() => import('../knowledge/knowledge.tsx'), 'KnowledgeTab'),
    }),
  ]),
] as const;
