import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { LanguageModelV4 } from '@ai-sdk/provider';
import type { ModelSettings } from '../../contract/model.ts';
import type { Outbound } from '../../platform/outbound.ts';
import { errorOfFailure, errorOfResponse } from './errors.ts';
import { type Model, ModelError, type ModelReply, type ModelRequest } from './model.ts';
import { profileOf } from './profile.ts';
import { promptFor } from './prompt.ts';
import { readReply } from './reply.ts';

/** Thinking is paid for out of the output limit, and could otherwise leave no room for the reply. */
const THINKING_TOKENS = 4096;

/** A connection of `api: anthropic` or `api: openai`. Faulty settings show as an error of each call. */
export function connectModel(key: string, settings: ModelSettings, outbound: Outbound): Model {
  const { model, apiKey, timeoutMs } = settings;
  const { baseUrl, problem, thinking, bindsReasoning, wantsCompletionTokens, takesImages, prices } =
    profileOf(settings);
  const api = settings.api === 'openai' ? 'openai' : 'anthropic';
  const maxOutputTokens = settings.maxOutputTokens + (thinking === 'always' ? THINKING_TOKENS : 0);
  const providerOptions = thinking === 'switch-off' ? { [api]: { thinking: { type: 'disabled' } } } : undefined;

  /** The key and the address are always given, so that the SDK never takes them from the environment. */
  function provider(deadlineMs: number): LanguageModelV4 {
    const options = { baseURL: baseUrl, apiKey, fetch: fetchThrough(outbound, apiKey, deadlineMs) };
    if (api === 'anthropic') return createAnthropic(options)(model);
    const transformRequestBody = wantsCompletionTokens ? withCompletionTokens : undefined;
    return createOpenAICompatible({ ...options, name: api, transformRequestBody })(model);
  }

  async function generate(request: ModelRequest, timeLeftMs: number): Promise<ModelReply> {
    if (problem) throw new ModelError('permanent', problem);
    try {
      const result = await provider(Math.min(timeoutMs, timeLeftMs)).doGenerate({
        prompt: promptFor(request, { api, model, bindsReasoning }),
        tools: request.tools.map((tool) => ({ type: 'function', ...tool })),
        maxOutputTokens,
        providerOptions,
      });
      return readReply(result, model, prices);
    } catch (error) {
      throw errorOfFailure(error);
    }
  }

  return { connection: key, name: model, timeoutMs, takesImages, generate };
}

function fetchThrough(outbound: Outbound, apiKey: string, timeoutMs: number): typeof fetch {
  return async (url, init) => {
    const { headers, body } = init as { headers: Record<string, string>; body: string };
    const response = await outbound
      .request(String(url), { method: 'POST', headers, body, timeoutMs })
      .catch((error) => {
        throw errorOfFailure(error);
      });
    if (response.status !== 200) throw errorOfResponse(response, apiKey);
    return asResponse(response.body);
  };
}

/** As much of a response as the SDK reads. A real one builds a web stream, which is a tenth of a turn's work. */
function asResponse(bytes: Buffer): Response {
  const reads = [{ done: true }, { done: false, value: bytes }];
  const reader = { read: async () => reads.pop(), cancel: async () => {}, releaseLock() {} };
  return { ok: true, status: 200, headers: new Map(), body: { getReader: () => reader } } as unknown as Response;
}

function withCompletionTokens({ max_tokens, ...body }: Record<string, unknown>): Record<string, unknown> {
  return { ...body, max_completion_tokens: max_tokens };
}
