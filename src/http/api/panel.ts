import { panelApi } from '../../contract/api/panel.ts';
import { listOwnConversations, locateOwnMessage } from '../../domain/conversations/own.ts';
import { downloadOf } from '../../domain/files/files.ts';
import { ownMatter } from '../../domain/matters/matters.ts';
import { stillHasAccess } from '../../pipeline/access.ts';
import { appView, panelAgents } from '../../pipeline/panel.ts';
import { Refusal } from '../../platform/errors.ts';
import { type MemberCaller, type Route, route } from './frame/route.ts';

type PanelCall = MemberCaller & { query: { matter?: string } };

const noSuchConversation = () => new Refusal('You have no such conversation.', 'not-found');

export const panelRoutes: Route[] = [
  route(panelApi.agents, async (call) => {
    const { setup, matterId, conversations } = await openPanel(call);
    const withHistory = conversations.map(({ agentId }) => agentId);
    const agents = panelAgents(setup, call.member.id, matterId, withHistory);
    return { agents: agents.map(({ key, settings }) => ({ key, name: settings.name ?? key })) };
  }),

  route(panelApi.messages, async (call) => {
    const { setup, matterId, conversationId } = await openThread(call);
    if (!conversationId) return { messages: [], hasEarlier: false };
    return call.inWorkspace((tx) => appView(tx, setup, { role: 'member', matterId }, conversationId, call.query.limit));
  }),

  route(panelApi.ask, async (call) => {
    const { setup, agent, matterId } = await openThread(call);
    const { services, member, body } = call;
    return { id: await services.pipeline.admitFromPanel(setup, { member, agent, matterId }, body) };
  }),

  route(panelApi.file, async (call) => {
    const { conversationId } = await openThread(call);
    if (!conversationId) throw noSuchConversation();
    return call.inWorkspace((tx) => downloadOf(tx, conversationId, call.params.id));
  }),

  route(panelApi.locate, async ({ inWorkspace, member, params, ...caller }) => {
    const setup = await caller.setup();
    const found = await inWorkspace((tx) => locateOwnMessage(tx, member.id, params.id));
    const agent = found && setup.agents.get(found.agentId);
    if (!agent || !stillHasAccess(setup, agent, member.id, found.matterId)) throw noSuchConversation();
    return { agent: agent.key, matter: setup.matters.get(found.matterId ?? '')?.key ?? null, later: found.later };
  }),
];

async function openPanel({ member, query, inWorkspace, ...caller }: PanelCall) {
  const setup = await caller.setup();
  const matterId = query.matter && ownMatter(setup.matters.values(), member.id, query.matter).id;
  return { setup, matterId, conversations: await inWorkspace((tx) => listOwnConversations(tx, member.id, matterId)) };
}

/** It has no conversation until something has been said. */
async function openThread(call: PanelCall & { params: { agent: string } }) {
  const { setup, matterId, conversations } = await openPanel(call);
  const agent = [...setup.agents.values()].find(({ key }) => key === call.params.agent);
  if (!agent || !stillHasAccess(setup, agent, call.member.id, matterId)) throw noSuchConversation();
  return { setup, agent, matterId, conversationId: conversations.find(({ agentId }) => agentId === agent.id)?.id };
}
