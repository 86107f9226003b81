import { z } from 'zod';
import { serverApi } from '../../contract/api/server.ts';
import { addressOf } from '../../domain/accounts/links.ts';
import { inviteMember } from '../../domain/members/roster.ts';
import { saveModel } from '../../domain/models/models.ts';
import { copyWorkspace } from '../../domain/workspaces/copy.ts';
import { listDirectory } from '../../domain/workspaces/directory.ts';
import {
  createWorkspace,
  deleteWorkspace,
  enterWorkspace,
  suspendWorkspace,
} from '../../domain/workspaces/lifecycle.ts';
import { listStarters, starterSuitePath } from '../../domain/workspaces/starters.ts';
import { summarise } from '../../domain/workspaces/summary.ts';
import { readSuite } from '../../evals/suite.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Services } from '../services.ts';
import { readCursor, toPage } from './frame/paging.ts';
import { type Route, route } from './frame/route.ts';
import { foundConnection } from './settings/models.ts';

export function serverRoutes({ db, vault, clock, log, publicUrl, modelKeys }: Services): Route[] {
  const inWorkspaceNamed = <Result>(slug: string, work: (tx: Tx) => Promise<Result>) =>
    db.transaction(async (shared) => work(await enterWorkspace(shared, slug)));

  return [
    route(serverApi.starters, async () => ({ starters: await listStarters(), foundKeys: modelKeys })),

    route(serverApi.list, async ({ query: { cursor, limit } }) => {
      const after = readCursor(cursor, z.string()) ?? '';
      const entries = (await listDirectory(db.shared, 'slug')).filter(({ workspaceId }) => workspaceId > after);
      const page = toPage(entries, limit, ({ workspaceId }) => workspaceId);
      const items = [];
      // One at a time, so that customers' messages get the database in between.
      for (const { workspaceId } of page.items) {
        items.push(await db.inWorkspace(workspaceId, (tx) => summarise(tx, vault, clock.now())));
      }
      return { ...page, items };
    }),

    route(serverApi.create, async ({ services, account, body: { starter, foundKey, timezone, ...naming } }) => {
      const file = (await listStarters(account)).find(({ key }) => key === starter)?.file;
      if (!file) throw new Refusal(`There is no starter "${starter}".`);
      const [agent = ''] = Object.keys(file.agents);
      const model = file.agents[agent]?.model;
      const suite = await readSuite(await starterSuitePath(starter));
      const scenarios = { [suite.agent ?? agent]: suite.scenarios };
      const found = foundConnection(foundKey?.variable, services, account);
      const wanted = { ...file, ...naming, timezone: timezone ?? file.timezone, scenarios };
      await db.transaction(async (shared) => {
        const tx = await createWorkspace(shared, vault, account, wanted);
        if (foundKey && model) await saveModel(tx, vault, account.email, model, { ...found, model: foundKey.model });
      });
      return { slug: naming.slug, agent };
    }),

    route(serverApi.copy, ({ account, params, body }) =>
      inWorkspaceNamed(params.slug, (tx) => copyWorkspace(tx, vault, account, body)),
    ),

    route(serverApi.change, ({ account, params, body }) =>
      inWorkspaceNamed(params.slug, (tx) => suspendWorkspace(tx, account.email, body.suspended)),
    ),

    route(serverApi.delete, async ({ account, params }) => {
      await inWorkspaceNamed(params.slug, deleteWorkspace);
      // Its audit log went with it.
      log.info({ workspace: params.slug, account: account.id }, 'a workspace was deleted');
    }),

    route(serverApi.inviteOwner, async ({ account, params, body }) => {
      const by = { email: account.email, role: 'owner' } as const;
      const link = await inWorkspaceNamed(params.slug, (tx) =>
        inviteMember(tx, by, { email: body.email, role: 'owner' }, clock.now()),
      );
      return addressOf(link, publicUrl);
    }),
  ];
}
