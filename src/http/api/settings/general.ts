import { z } from 'zod';
import { AUDIT_AREAS, settingsApi } from '../../../contract/api/settings.ts';
import { audit } from '../../../domain/audit/audit.ts';
import { listAuditLog } from '../../../domain/audit/log.ts';
import { readerOf } from '../../../domain/knowledge/readers.ts';
import { listModels } from '../../../domain/models/models.ts';
import { exportWorkspace } from '../../../domain/workspaces/export.ts';
import { getWorkspace, saveWorkspace } from '../../../domain/workspaces/workspaces.ts';
import { Refusal } from '../../../platform/errors.ts';
import { readCursor, toPage } from '../frame/paging.ts';
import { type Route, route } from '../frame/route.ts';
import { asPatch } from './connections.ts';

export const generalRoutes: Route[] = [
  route(settingsApi.general, ({ inWorkspace }) => inWorkspace(getWorkspace)),

  route(settingsApi.changeGeneral, ({ inWorkspace, services, actor, body }) =>
    inWorkspace(async (tx) => {
      const models = await listModels(tx, services.vault);
      for (const key of [body.embeddings, body.transcription]) {
        if (!key || models.some((model) => model.key === key && model.settings.api === 'openai')) continue;
        throw new Refusal(`There is no model connection "${key}" that speaks OpenAI's API. Add one under Models.`);
      }
      if (body.judge && !models.some(({ key, settings }) => key === body.judge && settings.api !== 'none')) {
        throw new Refusal(`There is no language model "${body.judge}" to judge. Add one under Models.`);
      }
      await saveWorkspace(tx, actor, asPatch(body));
    }),
  ),

  route(settingsApi.export, ({ inWorkspace, services, actor, member }) =>
    inWorkspace(async (tx) => {
      const { slug } = await getWorkspace(tx);
      await audit(tx, actor, 'workspace.exported', slug);
      return {
        name: `${slug}.yaml`,
        type: 'application/yaml',
        content: await exportWorkspace(tx, services.vault, member),
      };
    }),
  ),

  route(settingsApi.auditLog, async ({ inWorkspace, setup, member, query: { area, search, cursor, limit } }) => {
    const filter = { nouns: area && AUDIT_AREAS[area], search, before: readCursor(cursor, z.int()) };
    const { matterIds } = readerOf((await setup()).matters, member);
    return toPage(await inWorkspace((tx) => listAuditLog(tx, matterIds, filter, limit + 1)), limit, ({ id }) => id);
  }),
];
