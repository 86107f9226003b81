import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { z } from 'zod';
import { InboxFilter } from '../../src/contract/inbox.ts';
import { workspaceRoute } from '../frame/routes.ts';
import { MaybeText, maybe } from '../parts/address.ts';

const Address = z.object({
  filter: maybe(InboxFilter),
  search: MaybeText,
  channel: MaybeText,
  agent: MaybeText,
  trace: MaybeText,
});
export type Address = z.infer<typeof Address>;

const inboxRoute = createRoute({
  getParentRoute: () => workspaceRoute,
  path: 'inbox',
  validateSearch: Address,
  component: lazyRouteComponent(() => import('./inbox.tsx'), 'Inbox'),
});

const conversationRoute = createRoute({
  getParentRoute: () => inboxRoute,
  path: '$id',
  remountDeps: ({ params }) => params.id,
  component: lazyRouteComponent(() => import('./conversation.tsx'), 'ConversationScreen'),
});

export const inboxRoutes = [inboxRoute.addChildren([conversationRoute])] as const;
