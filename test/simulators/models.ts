import { randomUUID } from 'node:crypto';
import { json, listen } from '../support/http.ts';
import { defaultExtras, EXTRA_PATHS, type Extras } from './model-extras.ts';
import { anthropicRefusal, blocksOf, type Issued, openAiRefusal, prefixOf, thinks } from './model-rules.ts';

type Api = 'anthropic' | 'openai';

export interface Call {
  body: any;
  system: string;
  /** With Foyer's notes and context, and without the system prompt. */
  messages: { role: string; text: string }[];
  tools: string[];
  /** What the person has written since the last reply, joined with " | ", without Foyer's notes and context. */
  lastText: string;
  /** Why the request was not valid. */
  refused?: string;
}

interface Answer {
  text?: string;
  /** On the OpenAI API, a string as `input` is sent as it is. */
  toolCalls?: { name: string; input: unknown; id?: string }[];
  reasoning?: string;
  /** The API's own word for why the answer ended. */
  stop?: string;
  usage?: object;
}

interface Fault {
  status: number;
  message?: string;
  /** Further fields of the error, such as `code` or `details`. */
  error?: object;
  headers?: Record<string, string>;
  /** Sent in place of the API's error shape, as a proxy would. */
  raw?: string;
}

/** `hang` never answers, and `drop` breaks the connection. */
export type Scripted = undefined | string | Answer | Fault;

export interface SimulatedModel extends Extras {
  settings: { api: Api; baseUrl: string; model: string; apiKey: string };
  calls: Call[];
  script?: (call: Call) => Scripted | Promise<Scripted>;
}

const PATHS = { anthropic: /^(\/anthropic)?\/v1\/messages$/, openai: /^\/v1\/chat\/completions$/ };
const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

/** One server for the Anthropic and OpenAI APIs. A model's name decides its flavour, and its key tells it apart. */
export async function startModels() {
  const connections = new Map<string, { model: SimulatedModel; issued: Issued }>();

  const server = await listen(async (request, bytes, response) => {
    const key = request.headers['x-api-key'] ?? request.headers.authorization?.replace('Bearer ', '');
    const connection = connections.get(String(key));
    const fail = ({ status, message = 'Something went wrong', error, headers, raw }: Fault) => {
      if (raw !== undefined) return response.writeHead(status, headers).end(raw);
      const fields = { type: ERROR_TYPES[status] ?? 'api_error', message, ...error };
      const claude =
        connection?.model.settings.api !== 'openai' && !connection?.model.settings.model.startsWith('deepseek');
      const body = claude
        ? { type: 'error', error: fields, request_id: `req_${randomUUID()}` }
        : { error: { param: null, code: null, ...fields } };
      return json(response, status, body, headers);
    };
    if (!connection) return fail({ status: 401, message: `Incorrect API key provided: ${key}` });
    const { model, issued } = connection;
    const { api } = model.settings;
    const extra = request.method === 'POST' && api === 'openai' && EXTRA_PATHS[request.url!];
    if (extra) {
      const outcome = await extra(model, bytes, request.headers['content-type']);
      if (outcome === 'hang') return;
      return 'body' in outcome ? json(response, 200, outcome.body) : fail(outcome);
    }
    if (request.method !== 'POST' || !PATHS[api].test(request.url!)) return fail({ status: 404, message: 'Not found' });

    const body = JSON.parse(bytes.toString());
    const refused = api === 'anthropic' ? anthropicRefusal(body, request.headers, issued) : openAiRefusal(body, issued);
    const call = { ...read(body, api), refused };
    model.calls.push(call);
    if (refused) return fail({ status: 400, message: refused });

    const scripted = (await model.script?.(call)) ?? `You said: ${call.lastText}`;
    if (scripted === 'hang') return;
    if (scripted === 'drop') return response.destroy();
    if (typeof scripted === 'object' && 'status' in scripted) return fail(scripted);
    const answer = typeof scripted === 'string' ? { text: scripted } : scripted;
    const reasoning = answer.reasoning ?? (thinks(body) ? 'Weighing it up.' : undefined);
    const toolCalls = (answer.toolCalls ?? []).map((toolCall) => ({
      id: `toolu_${randomUUID().slice(0, 8)}`,
      ...toolCall,
    }));
    if (reasoning) for (const { id } of toolCalls) issued.byCall.set(id, reasoning);
    const write = api === 'anthropic' ? anthropicAnswer : openAiAnswer;
    json(response, 200, write({ ...answer, reasoning, toolCalls }, body, issued));
  });

  function add({ api = 'anthropic', model }: { api?: Api; model?: string } = {}): SimulatedModel {
    const name = model ?? (api === 'anthropic' ? 'claude-haiku-4-5' : 'gpt-4o-mini');
    const added = {
      settings: { api, baseUrl: server.url, model: name, apiKey: `key-${randomUUID()}` },
      calls: [],
      ...defaultExtras(),
    };
    connections.set(added.settings.apiKey, { model: added, issued: { bySignature: new Map(), byCall: new Map() } });
    return added;
  }

  return { ...server, add };
}

function read(body, api: Api): Call {
  const textsOf = (content): string[] => blocksOf(content).flatMap((block) => block.text ?? []);
  const messages = (body.messages ?? []).filter(({ role }) => role !== 'system');
  const replied = messages.findLastIndex(({ role, content }) => role === 'assistant' && textsOf(content).length > 0);
  const said = messages
    .slice(replied + 1)
    .flatMap(({ role, content }) => (role === 'user' ? textsOf(content) : []))
    .flatMap((text) => (api === 'openai' ? text.split('\n\n') : text));
  return {
    body,
    system: textsOf(body.system ?? body.messages?.find(({ role }) => role === 'system')?.content).join('\n'),
    messages: messages.map(({ role, content }) => ({ role, text: textsOf(content).join('\n') })),
    tools: (body.tools ?? []).map((tool) => tool.name ?? tool.function.name),
    lastText: said
      .slice(said.findLastIndex((text) => text.startsWith('<foyer-note>A member of staff')) + 1)
      .map((text) => text.replace(/<(foyer-\w+)>[\s\S]*?<\/\1>/g, '').trim())
      .filter(Boolean)
      .join(' | '),
  };
}

function anthropicAnswer({ text, toolCalls = [], reasoning, stop, usage }: Answer, body, issued: Issued) {
  const content: object[] = [];
  if (reasoning) {
    const block = {
      type: 'thinking',
      thinking: body.model.startsWith('claude-haiku-5') ? '' : reasoning,
      signature: randomUUID(),
    };
    issued.bySignature.set(block.signature, { thinking: block.thinking, prefix: prefixOf(body, body.messages) });
    content.push(block);
  }
  if (text) content.push({ type: 'text', text });
  content.push(...toolCalls.map((call) => ({ type: 'tool_use', ...call })));
  return {
    id: `msg_${randomUUID()}`,
    type: 'message',
    role: 'assistant',
    model: body.model,
    content,
    stop_reason: stop ?? (toolCalls.length > 0 ? 'tool_use' : 'end_turn'),
    stop_sequence: null,
    usage: usage ?? { input_tokens: 100, output_tokens: 20 },
  };
}

function openAiAnswer({ text, toolCalls = [], reasoning, stop, usage }: Answer, body) {
  const calls = toolCalls.map(({ id, name, input }) => ({
    id,
    type: 'function',
    function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
  }));
  const message = {
    role: 'assistant',
    content: text ?? null,
    reasoning_content: reasoning,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
  return {
    id: `chatcmpl-${randomUUID()}`,
    object: 'chat.completion',
    model: body.model,
    choices: [{ index: 0, message, finish_reason: stop ?? (calls.length > 0 ? 'tool_calls' : 'stop') }],
    usage: usage ?? { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 },
  };
}
