import type { Route } from './frame/route.ts';
import { channelRoutes } from './settings/channels.ts';
import { generalRoutes } from './settings/general.ts';
import { modelRoutes } from './settings/models.ts';
import { toolRoutes } from './settings/tools.ts';

export const settingsRoutes: Route[] = [...generalRoutes, ...modelRoutes, ...channelRoutes, ...toolRoutes];
