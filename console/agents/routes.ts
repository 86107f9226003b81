import { createRoute, lazyRouteComponent as lazy } from '@tanstack/react-router';
import { z } from 'zod';
import { RunOptions } from '../../src/contract/api/playground.ts';
import { VersionOrDraft } from '../../src/contract/api/versions.ts';
import { workspaceRoute } from '../frame/routes.ts';

/** A mistyped address opens the plain screen. */
const maybe = <Value extends z.ZodType>(value: Value) => value.optional().catch(undefined);

const agentRoute = createRoute({
  getParentRoute: () => workspaceRoute,
  path: 'agents/$agent',
  component: lazy(() => import('./layout.tsx'), 'AgentLayout'),
});
const getParentRoute = () => agentRoute;

export const agentsRoutes = [
  createRoute({
    getParentRoute: () => workspaceRoute,
    path: 'agents',
    component: lazy(() => import('./agents.tsx'), 'Agents'),
  }),
  agentRoute.addChildren([
    createRoute({
      getParentRoute,
      path: '/',
      validateSearch: z.object({ turn: maybe(z.uuid()), from: maybe(VersionOrDraft), to: maybe(VersionOrDraft) }),
      component: lazy(() => import('./status/status-tab.tsx'), 'StatusTab'),
    }),
    createRoute({
      getParentRoute,
      path: 'knowledge',
      component: lazy(() => import('../knowledge/knowledge.tsx'), 'KnowledgeTab'),
    }),
    createRoute({
      getParentRoute,
      path: 'playground',
      validateSearch: z.object({
        run: maybe(z.uuid()),
        turn: maybe(z.uuid()),
        as: maybe(RunOptions.shape.as.unwrap()),
        version: maybe(RunOptions.shape.version.unwrap()),
        imitates: maybe(RunOptions.shape.imitates.unwrap()),
        matter: maybe(z.coerce.string<string>()),
      }),
      component: lazy(() => import('./playground/playground-tab.tsx'), 'PlaygroundTab'),
    }),
  ]),
] as const;
