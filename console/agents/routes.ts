import { createRoute, lazyRouteComponent as lazy } from '@tanstack/react-router';
import { z } from 'zod';
import { RunOptions } from '../../src/contract/api/playground.ts';
import { VersionOrDraft } from '../../src/contract/api/versions.ts';
import { workspaceRoute } from '../frame/routes.ts';
import { MaybeText, maybe } from '../parts/address.ts';

const agentRoute = createRoute({
  getParentRoute: () => workspaceRoute,
  path: 'agents/$agent',
  component: lazy(() => import('./layout.tsx'), 'AgentLayout'),
});
const getParentRoute = () => agentRoute;

const evalsRoute = createRoute({
  getParentRoute,
  path: 'evals',
  component: lazy(() => import('../evals/layout.tsx'), 'EvalsLayout'),
});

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
      validateSearch: z.object({
        turn: maybe(z.uuid()),
        from: maybe(VersionOrDraft),
        to: maybe(VersionOrDraft),
        widen: maybe(z.enum(['percentage', 'everyone'])),
        forward: MaybeText,
      }),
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
        matter: MaybeText,
      }),
      component: lazy(() => import('./playground/playground-tab.tsx'), 'PlaygroundTab'),
    }),
    evalsRoute.addChildren([
      createRoute({
        getParentRoute: () => evalsRoute,
        path: '/',
        validateSearch: z.object({
          run: maybe(z.uuid()),
          against: maybe(z.uuid()),
          scenario: MaybeText,
          attempt: maybe(z.int().min(1)),
        }),
        component: lazy(() => import('../evals/runs.tsx'), 'Runs'),
      }),
      createRoute({
        getParentRoute: () => evalsRoute,
        path: 'scenarios',
        validateSearch: z.object({ scenario: MaybeText, new: maybe(z.boolean()) }),
        component: lazy(() => import('../evals/scenarios.tsx'), 'Scenarios'),
      }),
    ]),
  ]),
] as const;
