import { type AnyRoute, createRoute, lazyRouteComponent as lazy } from '@tanstack/react-router';
import { z } from 'zod';
import { LeadFilter } from '../../src/contract/api/leads.ts';
import { workspaceRoute } from '../frame/routes.ts';
import { MaybeText, maybe } from '../parts/address.ts';

const Address = z.object({
  temperature: maybe(LeadFilter.shape.temperature),
  consultant: maybe(LeadFilter.shape.consultant),
  sync: maybe(LeadFilter.shape.sync),
  search: MaybeText,
  lead: maybe(z.uuid()),
});
export type Address = z.infer<typeof Address>;

export const leadsRoutes = [
  createRoute({
    getParentRoute: () => workspaceRoute,
    path: 'leads',
    validateSearch: Address,
    component: lazy(() => import('./leads.tsx'), 'Leads'),
  }),
  createRoute({
    getParentRoute: () => workspaceRoute,
    path: 'leads/applications',
    component: lazy(() => import('./applications.tsx'), 'Applications'),
  }),
] as const;

const Editing = z.object({ add: maybe(z.boolean()), edit: MaybeText });

export const leadSettingsRoutes = <Parent extends AnyRoute>(getParentRoute: () => Parent) =>
  [
    createRoute({
      getParentRoute,
      path: 'crm',
      validateSearch: Editing,
      component: lazy(() => import('./settings/crm.tsx'), 'Crm'),
    }),
    createRoute({
      getParentRoute,
      path: 'consultants',
      validateSearch: Editing.extend({ import: maybe(z.boolean()) }),
      component: lazy(() => import('./settings/consultants.tsx'), 'Consultants'),
    }),
    createRoute({
      getParentRoute,
      path: 'follow-ups',
      component: lazy(() => import('./settings/follow-ups.tsx'), 'FollowUpSettings'),
    }),
  ] as const;
