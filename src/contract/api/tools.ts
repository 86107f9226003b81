import { z } from 'zod';
import { Key } from '../basics.ts';
import { HttpToolSettings, McpTool, McpToolSettings } from '../tool.ts';
import { changesTo } from './changes.ts';
import { endpoint } from './endpoint.ts';
import { ByKey } from './settings.ts';

const Http = z.object(HttpToolSettings.shape).omit({ headers: true });
const Mcp = z.object(McpToolSettings.shape).omit({ headers: true });

const Tool = z.object({
  key: z.string(),
  enabled: z.boolean(),
  agents: z.array(z.string()).describe('The agents whose published version has it.'),
  settings: z.discriminatedUnion('kind', [Http, Mcp]),
  headers: z.array(z.string()).describe('The names of its headers. Their values never leave.'),
  calls: z
    .array(
      z.object({
        name: z.string(),
        label: z.string(),
        readOnly: z.boolean(),
        inputSchema: z.record(z.string(), z.unknown()),
      }),
    )
    .describe('What it offers an agent.'),
});
export type Tool = z.infer<typeof Tool>;

const changes = {
  ...changesTo({ ...Http.omit({ kind: true }).shape, tools: Mcp.shape.tools }),
  headers: z
    .record(z.string(), z.string().nullable())
    .optional()
    .describe('One that is left out stays, and null removes it.'),
};

export const toolsApi = {
  list: endpoint({
    method: 'GET',
    path: '/tools',
    summary: "List the workspace's own tools",
    access: 'admin',
    response: z.array(Tool),
    topics: ['settings'],
  }),
  add: endpoint({
    method: 'POST',
    path: '/tools',
    summary: 'Add an HTTP tool or an MCP server',
    access: 'admin',
    body: z.strictObject({ key: Key, kind: z.enum(['http', 'mcp']), ...changes, url: Http.shape.url }),
    response: ByKey,
  }),
  change: endpoint({
    method: 'PATCH',
    path: '/tools/{key}',
    summary: 'Change a tool. What is left out stays, null puts back a default, and a new host clears the headers',
    access: 'admin',
    params: ByKey,
    body: z.strictObject({ enabled: z.boolean().optional(), ...changes }),
  }),
  discover: endpoint({
    method: 'POST',
    path: '/tools/{key}/discover',
    summary: 'Ask an MCP server what it offers. Agents get only what is then saved as its `tools`',
    access: 'admin',
    params: ByKey,
    response: z.array(McpTool),
  }),
  try: endpoint({
    method: 'POST',
    path: '/tools/{key}/try',
    summary: 'Really call a tool, as yourself',
    access: 'admin',
    params: ByKey,
    body: z.strictObject({
      name: z.string().max(200).describe('One of its `calls`.'),
      input: z.record(z.string(), z.unknown()),
    }),
    response: z.object({ outcome: z.enum(['done', 'failed', 'unknown']), text: z.string() }),
  }),
};
