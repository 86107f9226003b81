import { playgroundApi } from '../../contract/api/playground.ts';
import { storeFile } from '../../domain/files/files.ts';
import { ownRun, startRun } from '../../domain/practice/runs.ts';
import { fileOf, messageFor } from '../../domain/practice/saying.ts';
import { screenOf } from '../../domain/practice/screen.ts';
import { Refusal } from '../../platform/errors.ts';
import { agentNamed } from './agents.ts';
import { type Route, route } from './frame/route.ts';

export const playgroundRoutes: Route[] = [
  route(playgroundApi.start, async ({ services, setup, inWorkspace, member, params, body }) => {
    const agent = await agentNamed(setup, params.agent);
    return { id: await inWorkspace((tx) => startRun(tx, services.vault, member, agent.id, body)) };
  }),

  route(playgroundApi.read, ({ inWorkspace, member, params }) =>
    inWorkspace(async (tx) => screenOf(tx, await ownRun(tx, member, params.agent, params.run))),
  ),

  route(playgroundApi.say, async ({ services, inWorkspace, member, params, body }) => {
    const { run, text, content } = await inWorkspace(async (tx) => {
      const run = await ownRun(tx, member, params.agent, params.run);
      return { run, ...(await messageFor(tx, run, body)) };
    });
    await services.pipeline.admitPractice(run, text, content);
  }),

  route(playgroundApi.upload, ({ inWorkspace, member, params, query: { name }, file: { bytes, type } }) =>
    inWorkspace(async (tx) => {
      const { conversationId } = await ownRun(tx, member, params.agent, params.run);
      if (bytes.length === 0) throw new Refusal(`The file "${name}" is empty.`);
      return { id: await storeFile(tx, { conversationId, name, mimeType: type, bytes }) };
    }),
  ),

  route(playgroundApi.file, ({ inWorkspace, member, params }) =>
    inWorkspace(async (tx) => {
      const { name, mimeType, bytes } = await fileOf(tx, await ownRun(tx, member, params.agent, params.run), params.id);
      return { name: name ?? 'file', type: mimeType, content: bytes };
    }),
  ),
];
