import { z } from 'zod';
import { membersApi } from '../../contract/api/members.ts';
import { addressOf } from '../../domain/accounts/links.ts';
import { changeMember, inviteMember, listRoster, removeMember } from '../../domain/members/roster.ts';
import { readCursor, toPage } from './frame/paging.ts';
import { type Route, route } from './frame/route.ts';

export const membersRoutes: Route[] = [
  route(membersApi.list, async ({ inWorkspace, query: { cursor, limit } }) => {
    const after = readCursor(cursor, z.string()) ?? '';
    return toPage(await inWorkspace((tx) => listRoster(tx, after, limit + 1)), limit, ({ email }) => email);
  }),

  route(membersApi.invite, async ({ services: { clock, publicUrl }, inWorkspace, member, body }) =>
    addressOf(await inWorkspace((tx) => inviteMember(tx, member, body, clock.now())), publicUrl),
  ),

  route(membersApi.change, ({ inWorkspace, member, params, body }) =>
    inWorkspace((tx) => changeMember(tx, member, params.id, body)),
  ),

  route(membersApi.remove, ({ inWorkspace, member, params }) =>
    inWorkspace((tx) => removeMember(tx, member, params.id)),
  ),
];
