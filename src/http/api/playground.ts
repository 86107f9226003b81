import { playgroundApi } from '../../contract/api/playground.ts';
import { downloadOf, storeUpload } from '../../domain/files/files.ts';
import { ownMatter } from '../../domain/matters/matters.ts';
import { ownRun, startRun } from '../../domain/practice/runs.ts';
import { MOST_MESSAGES, messageFor } from '../../domain/practice/saying.ts';
import { screenOf } from '../../domain/practice/screen.ts';
import { appView } from '../../pipeline/panel.ts';
import { Refusal } from '../../platform/errors.ts';
import { agentNamed } from './agents.ts';
import { type Route, route } from './frame/route.ts';

export const playgroundRoutes: Route[] = [
  route(playgroundApi.start, async ({ services, setup, inWorkspace, member, params, body }) => {
    const agent = await agentNamed(setup, params.agent);
    const matterId = body.matter && ownMatter((await setup()).matters.values(), member.id, body.matter).id;
    if (matterId && (body.as !== 'member' || agent.settings.access !== 'members')) {
      throw new Refusal('A matter is only for speaking as a member to an agent with access for members.');
    }
    return { id: await inWorkspace((tx) => startRun(tx, services.vault, member, agent.id, body, matterId)) };
  }),

  route(playgroundApi.read, async ({ inWorkspace, member, params, ...caller }) => {
    const setup = await caller.setup();
    return inWorkspace(async (tx) => {
      const run = await ownRun(tx, member, params.agent, params.run);
      const screen = await screenOf(tx, run);
      if (run.options.as === 'customer') return { ...screen, inApp: [] };
      const setting = { role: 'member', matterId: run.matterId } as const;
      return { ...screen, inApp: (await appView(tx, setup, setting, run.conversationId, 2 * MOST_MESSAGES)).messages };
    });
  }),

  route(playgroundApi.say, async ({ services, inWorkspace, member, params, body }) => {
    const { run, text, content } = await inWorkspace(async (tx) => {
      const run = await ownRun(tx, member, params.agent, params.run);
      return { run, ...(await messageFor(tx, run, body)) };
    });
    await services.pipeline.admitPractice(run, text, content);
  }),

  route(playgroundApi.upload, ({ inWorkspace, member, params, query: { name }, file }) =>
    inWorkspace(async (tx) => {
      const { conversationId } = await ownRun(tx, member, params.agent, params.run);
      return { id: await storeUpload(tx, conversationId, name, file) };
    }),
  ),

  route(playgroundApi.file, ({ inWorkspace, member, params }) =>
    inWorkspace(async (tx) => {
      const { conversationId } = await ownRun(tx, member, params.agent, params.run);
      return downloadOf(tx, conversationId, params.id);
    }),
  ),
];
