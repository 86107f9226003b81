/** What the model APIs refuse with a 400. Each function gives the reason, or nothing for a valid request. */

const LEGAL = /^[\w-]{1,64}$/;
const DEEPSEEK_MODELS = ['deepseek-flash', 'deepseek-v4-flash', 'deepseek-v4-pro'];
const PASS_BACK = 'The `content[].thinking` in the thinking mode must be passed back to the API.';

/** The reasoning that a connection has given out, by signature and by the ID of the call that it came with. */
export interface Issued {
  bySignature: Map<string, { thinking: string; prefix: string }>;
  byCall: Map<string, string>;
}

export const blocksOf = (content): any[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);

const isDeepSeek = (body) => body.model.startsWith('deepseek');
const bindsThinking = (body) => /^claude-[a-z]+-5/.test(body.model);

export const thinks = (body) => (isDeepSeek(body) || bindsThinking(body)) && body.thinking?.type !== 'disabled';

/** All that a thinking block is bound to. */
export const prefixOf = (body, messages) =>
  JSON.stringify([body.system, body.tools, messages], (key, value) => (key === 'cache_control' ? undefined : value));

function wellFormed(value): boolean {
  if (typeof value === 'string') return value.isWellFormed();
  return !value || typeof value !== 'object' || Object.entries(value).flat().every(wellFormed);
}

function commonRefusal(body) {
  if (!wellFormed(body)) return 'The request body is not valid JSON: no low surrogate in string';
  if (!body.model) return 'model: Field required';
  if (!body.messages?.length) return 'messages: at least one message is required';
  if (isDeepSeek(body) && !DEEPSEEK_MODELS.includes(body.model)) return 'Model Not Exist';
}

export function anthropicRefusal(body, headers, issued: Issued): string | undefined {
  return commonRefusal(body) ?? settingsRefusal(body, headers) ?? messagesRefusal(body, issued);
}

function settingsRefusal(body, headers) {
  const version = headers['anthropic-version'];
  if (!isDeepSeek(body) && !['2023-06-01', '2026-10-21'].includes(version))
    return 'anthropic-version: header is required';
  if (!(body.max_tokens > 0)) return 'max_tokens: Field required';
  const samples = ['temperature', 'top_p', 'top_k'].some((key) => key in body);
  if (samples && (version === '2026-10-21' || bindsThinking(body)))
    return 'temperature: Extra inputs are not permitted';
  if (bindsThinking(body) && body.thinking?.type === 'enabled') return 'thinking.type.enabled is not supported';
  if (/^claude-(sonnet|opus)-5-6/.test(body.model) && !thinks(body)) return 'thinking.type.disabled is not supported';
  if (isDeepSeek(body) && thinks(body) && body.tool_choice?.name)
    return 'Thinking mode does not support this tool_choice';
  if (body.tools?.some((tool) => !LEGAL.test(tool.name) || tool.input_schema?.type !== 'object'))
    return 'tools: invalid tool';
  const schemas = body.tools?.map((tool) => tool.input_schema) ?? [];
  if (schemas.some((schema) => schema.oneOf || schema.allOf || schema.anyOf))
    return 'input_schema does not support oneOf, allOf, or anyOf at the top level';
  if (schemas.some(({ properties = {} }) => Object.keys(properties).some((key) => !/^[\w.-]{1,64}$/.test(key))))
    return 'input_schema.properties: Property keys should match pattern';
  if (JSON.stringify(body).split('"cache_control":').length > 5)
    return 'A maximum of 4 blocks with cache_control may be provided';
}

function blockRefusal(block, body) {
  if (block.type === 'text' && !block.text) return 'text content blocks must be non-empty';
  if (block.type === 'text' && !block.text.trim()) return 'text content blocks must contain non-whitespace text';
  if (block.type === 'image' && body.model === 'deepseek-v4-pro') return 'This model does not support image input';
  if (['document', 'redacted_thinking'].includes(block.type) && isDeepSeek(body))
    return `unknown variant \`${block.type}\``;
  if (block.type !== 'tool_use') return;
  if (!LEGAL.test(block.id) || !LEGAL.test(block.name)) return 'tool_use: String should match pattern';
  if (!block.input || typeof block.input !== 'object' || Array.isArray(block.input))
    return 'tool_use.input: Input should be a valid dictionary';
}

function messagesRefusal(body, issued: Issued) {
  const messages: { role: string; content: any[] }[] = [];
  for (const { role, content } of body.messages) {
    if (!['user', 'assistant'].includes(role)) return `Unexpected role "${role}"`;
    if (blocksOf(content).length === 0) return 'all messages must have non-empty content';
    if (messages.at(-1)?.role === role) messages.at(-1)!.content.push(...blocksOf(content));
    else messages.push({ role, content: [...blocksOf(content)] });
  }
  if (messages[0].role !== 'user') return 'first message must use the "user" role';
  if (messages.at(-1)!.role !== 'user' && bindsThinking(body)) return 'The conversation must end with a user message';

  const blocks = [...blocksOf(body.system), ...messages.flatMap(({ content }) => content)];
  const faulty = blocks.map((block) => blockRefusal(block, body)).find(Boolean);
  if (faulty) return faulty;
  const ids = blocks.filter(({ type }) => type === 'tool_use').map(({ id }) => id);
  if (new Set(ids).size < ids.length) return 'tool_use ids must be unique';

  for (const [index, { content }] of messages.entries()) {
    const calls = content.filter(({ type }) => type === 'tool_use').map(({ id }) => id);
    const next = messages[index + 1]?.content.slice(0, calls.length) ?? [];
    if (calls.some((id) => !next.some((block) => block.tool_use_id === id))) {
      return 'tool_use ids were found without tool_result blocks immediately after';
    }
    const before = messages[index - 1]?.content ?? [];
    if (content.some((block) => block.type === 'tool_result' && !before.some(({ id }) => id === block.tool_use_id))) {
      return 'unexpected tool_use_id found in tool_result blocks';
    }
    const thoughts = content.filter(({ type }) => type === 'thinking');
    for (const { thinking, signature } of thoughts) {
      const given = issued.bySignature.get(signature);
      if (!given || given.thinking !== thinking) return 'Invalid `signature` in `thinking` block';
      const moved = given.prefix !== prefixOf(body, messages.slice(0, index));
      if (bindsThinking(body) && moved) return 'Invalid `signature` in `thinking` block: the prefix has changed';
    }
    const owed = calls.length > 0 && (thinks(body) || calls.some((id) => issued.byCall.has(id)));
    if (isDeepSeek(body) && owed && thoughts.length === 0) return PASS_BACK;
  }
}

export function openAiRefusal(body, issued: Issued): string | undefined {
  const common = commonRefusal(body);
  if (common) return common;
  if (/^(gpt-5|o\d)/.test(body.model) && 'max_tokens' in body) return "Unsupported parameter: 'max_tokens'";
  if (body.tools?.some((tool) => !LEGAL.test(tool.function?.name ?? ''))) return 'Invalid tools[].function.name';
  const seen = new Set();
  const open = new Set();
  let previous;
  for (const { role, content, tool_calls: calls = [], tool_call_id, reasoning_content } of body.messages) {
    if (role === 'tool' && !open.delete(tool_call_id))
      return "messages with role 'tool' must answer a preceding 'tool_calls'";
    if (role !== 'tool' && open.size > 0) break;
    if (role === 'user' && previous === 'user') return 'Conversation roles must alternate';
    if (calls.length === 0 && !blocksOf(content).some(({ text }) => text?.trim())) return 'content must not be empty';
    for (const { id, function: called } of calls) {
      if (!id || id.length > 40 || seen.has(id) || !LEGAL.test(called.name)) return 'Invalid tool_calls[].id or name';
      if (!called.arguments.startsWith('{')) return 'tool_calls[].function.arguments must be a JSON object';
      const owed = issued.byCall.has(id)
        ? issued.byCall.get(id) !== reasoning_content
        : thinks(body) && !reasoning_content;
      if (isDeepSeek(body) && owed)
        return 'The `reasoning_content` in the thinking mode must be passed back to the API.';
      seen.add(id);
      open.add(id);
    }
    previous = role;
  }
  if (open.size > 0) return "An assistant message with 'tool_calls' must be followed by a tool message for each";
}
