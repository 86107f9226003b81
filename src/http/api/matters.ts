import { z } from 'zod';
import { mattersApi } from '../../contract/api/matters.ts';
import {
  changeMatter,
  closedMattersOf,
  closeMatter,
  openMatter,
  reopenMatter,
  setMembership,
} from '../../domain/matters/keeping.ts';
import { type Matter, mattersOf, ownMatter } from '../../domain/matters/matters.ts';
import type { Setup } from '../../pipeline/setup.ts';
import { fold, words } from '../../platform/text.ts';
import { readCursor, toPage } from './frame/paging.ts';
import { type Route, route } from './frame/route.ts';

const withMembers = ({ members }: Setup, matter: Matter) => ({
  ...matter,
  members: [...members.values()].filter(({ id }) => matter.memberIds.includes(id)),
});

export const mattersRoutes: Route[] = [
  route(mattersApi.list, async ({ member, query: { cursor, limit, search = '', state }, ...caller }) => {
    const setup = await caller.setup();
    const [after, typed] = [readCursor(cursor, z.string()) ?? '', words(search)];
    const own =
      state === 'open'
        ? mattersOf(setup.matters.values(), member.id)
        : await caller.inWorkspace((tx) => closedMattersOf(tx, member));
    const found = own
      .filter(({ key, name }) => key > after && typed.every((word) => fold(`${key} ${name}`).includes(word)))
      .sort((one, other) => (one.key < other.key ? -1 : 1));
    const { items, next } = toPage(found, limit, ({ key }) => key);
    return { items: items.map((matter) => withMembers(setup, matter)), next };
  }),

  route(mattersApi.add, async ({ inWorkspace, member, body }) => {
    await inWorkspace((tx) => openMatter(tx, member, body));
    return { key: body.key };
  }),

  route(mattersApi.get, async ({ member, params, ...caller }) => {
    const setup = await caller.setup();
    return withMembers(setup, ownMatter(setup.matters.values(), member.id, params.matter));
  }),

  route(mattersApi.change, ({ inWorkspace, member, params, body }) =>
    inWorkspace((tx) => changeMatter(tx, member, params.matter, body)),
  ),

  route(mattersApi.close, ({ inWorkspace, member, params }) =>
    inWorkspace((tx) => closeMatter(tx, member, params.matter)),
  ),

  route(mattersApi.reopen, ({ inWorkspace, member, params }) =>
    inWorkspace((tx) => reopenMatter(tx, member, params.matter)),
  ),

  route(mattersApi.grant, ({ inWorkspace, member, params }) =>
    inWorkspace((tx) => setMembership(tx, member, params.matter, params.id, true)),
  ),

  route(mattersApi.revoke, ({ inWorkspace, member, params }) =>
    inWorkspace((tx) => setMembership(tx, member, params.matter, params.id, false)),
  ),
];
