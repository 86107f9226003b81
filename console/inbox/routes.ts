import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { z } from 'zod';
import { InboxFilter } from '../../src/contract/inbox.ts';
import { workspaceRoute } from '../frame/routes.ts';

// The router reads digits in the address as a number.
const Text = z.coerce.string<string>().optional();

const Address = z.object({
  filter: InboxFilter.optional().catch(undefined),
  search: Text,
  channel: Text,
  agent: Text,
  trace: Text,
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
