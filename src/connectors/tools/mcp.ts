import {
  type CallToolResult,
  Client,
  type FetchLike,
  ProtocolError,
  ProtocolErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { MAX_MCP_TOOLS, MAX_TOOL_DESCRIPTION, McpTool, type McpToolSettings } from '../../contract/tool.ts';
import type { Outbound, OutboundRequest } from '../../platform/outbound.ts';
import { shorten } from '../../platform/text.ts';
import {
  type Caller,
  callerHeaders,
  MAX_ANSWER_BYTES,
  outcomeOfStatus,
  resultOfError,
  secretHeaders,
  type ToolResult,
} from './call.ts';

/** Errors that a server gives before it runs a tool. */
const REFUSALS = new Set<number>([
  ProtocolErrorCode.ParseError,
  ProtocolErrorCode.InvalidRequest,
  ProtocolErrorCode.MethodNotFound,
  ProtocolErrorCode.InvalidParams,
]);

export function listMcpTools(settings: McpToolSettings, outbound: Outbound): Promise<McpTool[]> {
  return inSession(settings, outbound, {}, async (client, signal) => {
    const { tools } = await client.listTools(undefined, { signal });
    if (tools.length > MAX_MCP_TOOLS) throw new Error(`It has ${tools.length} tools; the limit is ${MAX_MCP_TOOLS}.`);
    return tools.map(({ name, description = '', inputSchema: input, annotations }) => {
      const { data, error } = McpTool.safeParse({
        name,
        description: shorten(description, MAX_TOOL_DESCRIPTION),
        input,
        readOnly: annotations?.readOnlyHint,
      });
      if (error) throw new Error(`Its tool "${name}" cannot be used. ${error.issues[0]?.message}`);
      return data;
    });
  });
}

export async function callMcp(
  settings: McpToolSettings,
  outbound: Outbound,
  { name, input: schema }: McpTool,
  input: Record<string, unknown>,
  caller: Caller,
): Promise<ToolResult> {
  const call = { name, arguments: input, _meta: { 'foyer/caller': caller } };
  // Given the definition, the client neither lists the tools nor repeats a call.
  const toolDefinition = { name, inputSchema: { ...schema, type: 'object' as const } };
  try {
    return await inSession(settings, outbound, callerHeaders(caller), (client, signal) =>
      client.callTool(call, { signal, toolDefinition }).then(readResult, readError),
    );
  } catch (error) {
    return {
      outcome: 'failed',
      text: `The tool's server could not be used. ${(error as Error).message}`,
      unusable: true,
    };
  }
}

/** A session for each use, so that nothing of one person's call is there for the next. */
async function inSession<Result>(
  settings: McpToolSettings,
  outbound: Outbound,
  headers: Record<string, string>,
  use: (client: Client, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const signal = AbortSignal.timeout(settings.timeoutMs);
  const client = new Client({ name: 'Foyer', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  const transport = new StreamableHTTPClientTransport(new URL(settings.url), {
    fetch: guardedFetch(outbound, settings.timeoutMs),
    requestInit: { headers: { ...secretHeaders(settings), ...headers } },
  });
  try {
    await client.connect(transport, { signal }).catch(explainWrongAddress);
    return await use(client, signal);
  } finally {
    // Nobody waits for the goodbye, and a server that misses it expires the session itself.
    void Promise.allSettled([transport.terminateSession().finally(() => client.close())]);
  }
}

/** The client gives only the answer's body, which here is often empty. */
function explainWrongAddress(error: unknown): never {
  if (!(error instanceof SdkHttpError && [404, 405].includes(error.status))) throw error;
  throw new Error(`It answered HTTP ${error.status}. Give its Streamable HTTP address, which often ends in /mcp.`);
}

/** Each answer is read whole, within the limits of size and time. */
function guardedFetch(outbound: Outbound, timeoutMs: number): FetchLike {
  return async (url, { method = 'GET', headers, body } = {}) => {
    // A GET opens the optional stream of the server's own messages, which Foyer has no use for.
    if (method === 'GET') return new Response(null, { status: 405 });
    const answer = await outbound.request(String(url), {
      method: method as OutboundRequest['method'],
      headers: Object.fromEntries(new Headers(headers)),
      body: body as string | undefined,
      timeoutMs,
      maxBytes: MAX_ANSWER_BYTES,
    });
    return new Response(answer.body.length > 0 ? answer.body : null, {
      status: answer.status,
      headers: Object.entries(answer.headers).map(([name, value]) => [name, String(value)]),
    });
  };
}

function readResult({ content, structuredContent, isError }: CallToolResult): ToolResult {
  const pieces = content.map((piece) => {
    if (piece.type === 'text') return piece.text;
    if (piece.type === 'resource_link') return `${piece.name}: ${piece.uri}`;
    if (piece.type === 'resource' && 'text' in piece.resource) return piece.resource.text;
    return `[${piece.type} left out]`;
  });
  // Servers are asked to repeat structured content as text, but some give only a summary there.
  const structured = JSON.stringify(structuredContent) ?? '';
  const compact = (text: string) => text.replace(/\s/g, '');
  if (structured && !compact(pieces.join('')).includes(compact(structured))) pieces.push(structured);
  return { outcome: isError ? 'failed' : 'done', text: pieces.join('\n') || 'The answer was empty.' };
}

function readError(error: unknown): ToolResult {
  if (error instanceof ProtocolError && REFUSALS.has(error.code)) return { outcome: 'failed', text: error.message };
  if (error instanceof SdkHttpError && outcomeOfStatus(error.status) === 'failed') {
    return { outcome: 'failed', text: error.message };
  }
  return resultOfError(error);
}
