import { type AnyRoute, createRoute, lazyRouteComponent as lazy } from '@tanstack/react-router';
import { z } from 'zod';
import { LeadFilter } from '../../src/contract/api/leads.ts';
import { workspaceRoute } from '../frame/routes.ts';

const lenient = <Field extends z.ZodType>(field: Field) => field.optional().catch(undefined);
// The router reads digits in the address as a number.
const Text = lenient(z.coerce.string<string>().max(200));

const Address = z.object({
  temperature: lenient(LeadFilter.shape.temperature),
  consultant: lenient(LeadFilter.shape.consultant),
  sync: lenient(LeadFilter.shape.sync),
  search: Text,
  lead: lenient(z.uuid()),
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

const Editing = z.object({ add: lenient(z.boolean()), edit: Text });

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
      validateSearch: Editing.extend({ import: lenient(z.boolean()) }),
      component: lazy(() => import('./settings/consultants.tsx'), 'Consultants'),
    }),
    createRoute({
      getParentRoute,
      path: 'follow-ups',
      component: lazy(() => import('./settings/follow-ups.tsx'), 'FollowUpSettings'),
    }),
  ] as const;
