import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { createMcpHandler, McpServer, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { json, listen } from '../support/http.ts';

interface HttpToolCall {
  method: string;
  /** As it arrived, still encoded. */
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: any;
}

/** A body that is not a string or bytes goes as JSON. */
type Answer = { status?: number; body?: unknown; headers?: Record<string, string> } | 'hang' | 'drop';

/** A business's own HTTP service. Every call is recorded before `script` decides the answer. */
export async function startHttpTool() {
  const server = await listen(async (request, bytes, response) => {
    const [path, query] = request.url!.split('?');
    const body = bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined;
    const call = { method: request.method!, path, query: new URLSearchParams(query), headers: request.headers, body };
    tool.calls.push(call);
    answer(response, (await tool.script?.(call)) ?? { body: { ok: true } });
  });
  const tool = {
    ...server,
    calls: [] as HttpToolCall[],
    script: undefined as ((call: HttpToolCall) => Answer | undefined | Promise<Answer | undefined>) | undefined,
  };
  return tool;
}

function answer(response: ServerResponse, given: Answer) {
  if (given === 'hang') return;
  if (given === 'drop') return response.destroy();
  const { status = 200, body = '', headers } = given;
  if (typeof body !== 'string' && !(body instanceof Uint8Array)) return json(response, status, body, headers);
  response.writeHead(status, { 'content-type': 'text/plain', ...headers }).end(body);
}

interface McpCall {
  name: string;
  input: any;
  meta: any;
}

/**
 * A shop's MCP server, with `find_order` (read-only) and `cancel_order`, both taking `{ order }`.
 * With `sessions` it speaks the protocol's older form, which opens with a handshake.
 */
export async function startMcpServer({ sessions = false } = {}) {
  function build() {
    const shop = new McpServer({ name: 'shop', version: '1.0.0' });
    const offer = (name: string, description: string, readOnlyHint: boolean, state: string) =>
      shop.registerTool(
        name,
        { description, inputSchema: z.object({ order: z.string() }), annotations: { readOnlyHint } },
        async (input, context) => {
          const call = { name, input, meta: context.mcpReq._meta };
          mcp.calls.push(call);
          return (await mcp.script?.(call)) ?? { content: [{ type: 'text', text: `Order ${input.order} ${state}.` }] };
        },
      );
    offer('find_order', 'Looks up an order.', true, 'has shipped');
    offer('cancel_order', 'Cancels an order.', false, 'is cancelled');
    return shop;
  }

  const open = new Map<string, WebStandardStreamableHTTPServerTransport>();
  async function inSession(request: Request) {
    const known = open.get(request.headers.get('mcp-session-id') ?? '');
    if (known) return known.handleRequest(request);
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void open.set(id, transport),
      onsessionclosed: (id) => void open.delete(id),
    });
    await build().connect(transport);
    return transport.handleRequest(request);
  }
  const handle = sessions ? inSession : createMcpHandler(build).fetch;

  const token = `mcp-${randomUUID()}`;
  const server = await listen(async ({ method, headers }, bytes, response) => {
    if (headers.authorization !== `Bearer ${token}`) {
      return json(response, 401, { error: `Unknown credentials: ${headers.authorization}` });
    }
    const before = mcp.calls.length;
    const init = { method, headers: headers as Record<string, string>, body: bytes.length > 0 ? bytes : undefined };
    const reply = await handle(new Request(mcp.settings.url, init));
    const body = await reply.text();
    if (mcp.fault && mcp.calls.length > before) return answer(response, mcp.fault);
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(body);
  });

  const mcp = {
    ...server,
    settings: { kind: 'mcp' as const, url: `${server.url}/mcp`, headers: { Authorization: `Bearer ${token}` } },
    calls: [] as McpCall[],
    /** Gives a call's result. */
    script: undefined as ((call: McpCall) => any) | undefined,
    /** Takes the place of the answer once a tool has run. */
    fault: undefined as Answer | undefined,
    openSessions: () => open.size,
  };
  return mcp;
}
