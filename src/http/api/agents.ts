import { z } from 'zod';
import { agentsApi } from '../../contract/api/agents.ts';
import { versionsApi } from '../../contract/api/versions.ts';
import { addAgent, agentToChange, pickAgent, saveAgent } from '../../domain/agents/agents.ts';
import { differences } from '../../domain/agents/differences.ts';
import { checklistOf, modelStanding, summaryOf } from '../../domain/agents/standing.ts';
import {
  configOf,
  discardDraft,
  editDraft,
  listVersions,
  publishDraft,
  rollBack,
  startDraft,
} from '../../domain/agents/versions.ts';
import { mattersOf } from '../../domain/matters/matters.ts';
import { passToChange } from '../../domain/rollout/gate.ts';
import { activitySince, listTurns, readTrace } from '../../domain/traces/agent-turns.ts';
import { DAY } from '../../platform/clock.ts';
import { readCursor, toPage } from './frame/paging.ts';
import { type MemberCaller, type Route, route } from './frame/route.ts';
import { asPatch } from './settings/connections.ts';

const TurnPosition = z.object({ at: z.coerce.date(), id: z.uuid() });

export async function agentNamed(setup: MemberCaller['setup'], key: string) {
  return pickAgent((await setup()).agents.values(), key);
}

async function viewingOf(setup: MemberCaller['setup'], key: string, memberId: string) {
  const { agents, matters } = await setup();
  const matterIds = mattersOf(matters.values(), memberId).map(({ id }) => id);
  return { agentId: pickAgent(agents.values(), key).id, memberId, matterIds };
}

export const agentsRoutes: Route[] = [
  route(agentsApi.list, async ({ setup, query: { cursor, limit } }) => {
    const around = await setup();
    const after = readCursor(cursor, z.string()) ?? '';
    const agents = [...around.agents.values()].filter(({ key }) => key > after).map((each) => summaryOf(each, around));
    agents.sort((one, other) => (one.key < other.key ? -1 : 1));
    return toPage(agents, limit, ({ key }) => key);
  }),

  route(agentsApi.add, async ({ inWorkspace, actor, body: { key, ...settings } }) => {
    await inWorkspace((tx) => addAgent(tx, actor, key, settings));
    return { key };
  }),

  route(agentsApi.get, async ({ setup, params }) => {
    const around = await setup();
    const agent = pickAgent(around.agents.values(), params.agent);
    return {
      ...agent,
      ...summaryOf(agent, around),
      draft: agent.draft ?? null,
      overBudget: around.overBudget,
      models: [...around.connections.keys()].map((key) => modelStanding(key, around)),
      tools: [...around.tools].map(([key, offered]) => ({ key, offered })),
      members: [...around.members.values()],
      workspaceTexts: around.workspace.texts,
    };
  }),

  route(agentsApi.change, ({ inWorkspace, actor, member, params, body: { override, ...changes } }) =>
    inWorkspace(async (tx) => {
      const agent = await agentToChange(tx, params.agent);
      await passToChange(tx, { member, override }, agent, asPatch(changes));
      await saveAgent(tx, actor, agent.key, asPatch(changes));
    }),
  ),

  route(agentsApi.checklist, async ({ services, setup, inWorkspace, params }) => {
    const around = await setup();
    const agent = pickAgent(around.agents.values(), params.agent);
    return { steps: await inWorkspace((tx) => checklistOf(tx, agent, around, services.clock.now())) };
  }),

  route(agentsApi.activity, async ({ services, setup, inWorkspace, params }) => {
    const { id } = await agentNamed(setup, params.agent);
    return inWorkspace((tx) => activitySince(tx, id, new Date(services.clock.now() - DAY)));
  }),

  route(agentsApi.turns, async ({ setup, inWorkspace, member, params, query: { cursor, limit } }) => {
    const viewing = await viewingOf(setup, params.agent, member.id);
    const turns = await inWorkspace((tx) => listTurns(tx, viewing, readCursor(cursor, TurnPosition), limit + 1));
    return toPage(turns, limit, ({ at, id }) => ({ at, id }));
  }),

  route(agentsApi.trace, async ({ setup, inWorkspace, member, params }) => {
    const viewing = await viewingOf(setup, params.agent, member.id);
    return inWorkspace((tx) => readTrace(tx, viewing, params.id));
  }),

  route(versionsApi.editDraft, ({ inWorkspace, actor, params, body }) =>
    inWorkspace((tx) => editDraft(tx, actor, params.agent, asPatch(body))),
  ),

  route(versionsApi.startDraft, ({ inWorkspace, actor, params, body }) =>
    inWorkspace((tx) => startDraft(tx, actor, params.agent, body.from)),
  ),

  route(versionsApi.discardDraft, ({ inWorkspace, actor, params }) =>
    inWorkspace((tx) => discardDraft(tx, actor, params.agent)),
  ),

  route(versionsApi.publish, async ({ inWorkspace, member, params, body }) => ({
    version: await inWorkspace((tx) => publishDraft(tx, { member, ...body }, params.agent)),
  })),

  route(versionsApi.rollBack, async ({ inWorkspace, member, params, body: { to, override } }) => ({
    version: await inWorkspace((tx) => rollBack(tx, { member, override }, params.agent, to)),
  })),

  route(versionsApi.list, async ({ setup, inWorkspace, params, query: { cursor, limit } }) => {
    const agent = await agentNamed(setup, params.agent);
    const versions = await inWorkspace((tx) => listVersions(tx, agent, readCursor(cursor, z.int32()), limit + 1));
    return toPage(versions, limit, ({ number }) => number);
  }),

  route(versionsApi.compare, async ({ setup, inWorkspace, params, query: { from, to } }) => {
    const agent = await agentNamed(setup, params.agent);
    return inWorkspace(async (tx) => ({
      differences: differences(await configOf(tx, agent, from), await configOf(tx, agent, to)),
    }));
  }),
];
