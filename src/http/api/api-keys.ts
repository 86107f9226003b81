import { apiKeysApi } from '../../contract/api/api-keys.ts';
import { createApiKey, listApiKeys, revokeApiKey } from '../../domain/members/api-keys.ts';
import { type Route, route } from './frame/route.ts';

export const apiKeysRoutes: Route[] = [
  route(apiKeysApi.list, async ({ inWorkspace, member }) => ({
    keys: await inWorkspace((tx) => listApiKeys(tx, member)),
  })),

  route(apiKeysApi.create, ({ inWorkspace, member, body }) => inWorkspace((tx) => createApiKey(tx, member, body.name))),

  route(apiKeysApi.revoke, ({ inWorkspace, member, params }) =>
    inWorkspace((tx) => revokeApiKey(tx, member, params.id)),
  ),
];
