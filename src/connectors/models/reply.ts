import type {
  LanguageModelV4FinishReason,
  LanguageModelV4GenerateResult,
  LanguageModelV4Usage,
} from '@ai-sdk/provider';
import type { Prices } from '../../contract/model.ts';
import type { Usage } from '../../contract/trace.ts';
import type { ModelReply } from './model.ts';

const BROKEN_OFF = new Set(['pause_turn', 'schema_enforcement_failed', 'insufficient_system_resource', 'error']);

export function readReply(result: LanguageModelV4GenerateResult, model: string, prices?: Prices): ModelReply {
  const { content, finishReason, usage } = result;
  const parts = content
    .filter((part) => part.type === 'reasoning')
    .map(({ type, text, providerMetadata }) => ({ type, text, providerOptions: providerMetadata }));
  return {
    text: content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n'),
    calls: content
      .filter((part) => part.type === 'tool-call')
      .map(({ toolCallId, toolName, input }) => ({ id: toolCallId, name: toolName, input: argumentsOf(input) })),
    reasoning: parts.length > 0 ? { model, parts } : undefined,
    ending: endingOf(finishReason),
    usage: usageOf(usage, prices),
  };
}

function argumentsOf(json: string): unknown {
  try {
    return JSON.parse(json || '{}');
  } catch {
    return json;
  }
}

function endingOf({ unified, raw }: LanguageModelV4FinishReason): ModelReply['ending'] {
  if (unified === 'length') return 'cut off';
  if (unified === 'content-filter') return 'refused';
  return raw && BROKEN_OFF.has(raw) ? 'broken off' : 'complete';
}

function usageOf({ inputTokens, outputTokens }: LanguageModelV4Usage, prices: Prices = { input: 0, output: 0 }): Usage {
  const { total = 0, cacheRead = 0, cacheWrite = 0 } = inputTokens;
  const output = outputTokens.total ?? 0;
  const millionths =
    (total - cacheRead - cacheWrite) * prices.input +
    cacheRead * (prices.cacheRead ?? prices.input) +
    cacheWrite * (prices.cacheWrite ?? prices.input) +
    output * prices.output;
  return { inputTokens: total, outputTokens: output, cachedTokens: cacheRead, cost: millionths / 1e6 };
}
