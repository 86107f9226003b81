import type { Route } from './frame/route.ts';

export const agentsRoutes: Route[] = [];
