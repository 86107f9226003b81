import { createRoute, lazyRouteComponent as lazy } from '@tanstack/react-router';
import { z } from 'zod';
import { workspaceRoute } from '../frame/routes.ts';
import { MaybeText, maybe } from '../parts/address.ts';

const getParentRoute = () => workspaceRoute;

/** Which agent the panel shows, and which message it opens at. */
const PanelAddress = z.object({
  agent: MaybeText,
  turn: maybe(z.uuid()),
  later: maybe(z.int().min(0)),
});
export type PanelAddress = z.infer<typeof PanelAddress>;

export const mattersRoutes = [
  createRoute({ getParentRoute, path: 'matters', component: lazy(() => import('./matters.tsx'), 'Matters') }),
  createRoute({
    getParentRoute,
    path: 'matters/$matter',
    validateSearch: PanelAddress,
    component: lazy(() => import('./matter.tsx'), 'MatterPage'),
  }),
  createRoute({
    getParentRoute,
    path: 'ask',
    validateSearch: PanelAddress,
    component: lazy(() => import('./ask.tsx'), 'AskPage'),
  }),
  createRoute({ getParentRoute, path: 'turns/$id', component: lazy(() => import('./turn.tsx'), 'OpenTurn') }),
] as const;
