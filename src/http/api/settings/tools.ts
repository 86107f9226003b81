import { connectTools, discoverTools } from '../../../connectors/tools/connect.ts';
import { toolsApi } from '../../../contract/api/tools.ts';
import { listAgents } from '../../../domain/agents/agents.ts';
import { audit } from '../../../domain/audit/audit.ts';
import { destination } from '../../../domain/connections/secrets.ts';
import { listTools, saveTool } from '../../../domain/tools/tools.ts';
import { reviseSettings } from '../../../domain/workspaces/workspaces.ts';
import { Refusal } from '../../../platform/errors.ts';
import { type Route, route } from '../frame/route.ts';
import { asPatch, checkRoomFor, findByKey } from './connections.ts';

export const toolRoutes: Route[] = [
  route(toolsApi.list, ({ inWorkspace, services: { vault, outbound } }) =>
    inWorkspace(async (tx) => {
      const agents = (await listAgents(tx)).filter((agent) => agent.enabled);
      return (await listTools(tx, vault)).map((tool) => ({
        ...tool,
        agents: agents.filter(({ published }) => published.tools.includes(tool.key)).map(({ key }) => key),
        headers: Object.keys(tool.settings.headers),
        calls: connectTools(tool.key, tool.settings, outbound),
      }));
    }),
  ),

  route(toolsApi.add, ({ inWorkspace, services: { vault }, actor, body: { key, headers, ...settings } }) =>
    inWorkspace(async (tx) => {
      await reviseSettings(tx);
      checkRoomFor(await listTools(tx, vault), key, 'tool');
      await saveTool(tx, vault, actor, key, { ...asPatch(settings), ...amendHeaders({}, headers) });
      return { key };
    }),
  ),

  route(
    toolsApi.change,
    ({ inWorkspace, services: { vault }, actor, params: { key }, body: { headers, ...changes } }) =>
      inWorkspace(async (tx) => {
        // First, so that the host cannot change between reading the headers and writing them back.
        await reviseSettings(tx);
        const { settings } = findByKey(await listTools(tx, vault), key, 'tool');
        const isSameHost = destination({ ...settings, ...changes }) === destination(settings);
        await saveTool(tx, vault, actor, key, {
          ...asPatch(changes),
          ...amendHeaders(isSameHost ? settings.headers : {}, headers),
        });
      }),
  ),

  route(toolsApi.discover, async ({ inWorkspace, services: { vault, outbound }, params: { key } }) => {
    const { settings } = findByKey(await inWorkspace((tx) => listTools(tx, vault)), key, 'tool');
    if (settings.kind !== 'mcp') throw new Refusal(`"${key}" is an HTTP tool. Only an MCP server lists its tools.`);
    return discoverTools(settings, outbound);
  }),

  route(
    toolsApi.try,
    async ({ inWorkspace, setup, services: { vault, outbound }, actor, member, params: { key }, body }) => {
      const { settings } = findByKey(await inWorkspace((tx) => listTools(tx, vault)), key, 'tool');
      const tool = connectTools(key, settings, outbound).find(({ name }) => name === body.name);
      if (!tool) throw new Refusal(`"${key}" offers nothing named "${body.name}".`);
      const fault = tool.check(body.input);
      if (fault) throw new Refusal(fault);

      const callId = crypto.randomUUID();
      const who = { role: 'member', name: member.name, email: member.email };
      const caller = { workspace: (await setup()).workspace.slug, conversationId: 'console', callId, ...who };
      await inWorkspace((tx) => audit(tx, actor, 'tool.tried', tool.name, { callId }));
      const result = await tool.call(body.input, caller);
      await inWorkspace((tx) => audit(tx, actor, 'tool.answered', tool.name, { callId, outcome: result.outcome }));
      return result;
    },
  ),
];

function amendHeaders(saved: Record<string, string>, changes?: Record<string, string | null>) {
  if (!changes) return {};
  const kept = Object.entries({ ...saved, ...changes }).filter(
    (header): header is [string, string] => header[1] !== null,
  );
  return { headers: Object.fromEntries(kept) };
}
