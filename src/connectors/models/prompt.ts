import type { LanguageModelV4Message, LanguageModelV4ReasoningPart, LanguageModelV4TextPart } from '@ai-sdk/provider';
import type { Step } from '../../contract/trace.ts';
import type { ModelMessage, ModelRequest } from './model.ts';

interface Reader {
  api: 'anthropic' | 'openai';
  model: string;
  bindsReasoning: boolean;
}

const CACHED = { anthropic: { cacheControl: { type: 'ephemeral' } } };
const LEGAL_ID = /^[\w-]{1,40}$/;

/** The request in the AI SDK's terms, valid for this model whichever models wrote the transcript. */
export function promptFor(request: ModelRequest, reader: Reader): LanguageModelV4Message[] {
  const { system, transcript, turn, trimmed } = request;
  const prompt: LanguageModelV4Message[] = [{ role: 'system', content: system, providerOptions: CACHED }];
  const ids = new Set<string>();

  function add(message: ModelMessage, withReasoning: boolean): void {
    if (message.role === 'step') addStep(message.step, message.text, withReasoning);
    else addText(message.role, message.text);
    for (const { bytes, mimeType } of (message.role === 'user' && message.images) || []) {
      (prompt.at(-1) as LanguageModelV4Message & { role: 'user' }).content.push({
        type: 'file',
        data: { type: 'data', data: bytes },
        mediaType: mimeType,
      });
    }
  }

  function addStep(step: Step, text: string | undefined, withReasoning: boolean): void {
    const calls = step.calls.map((call) => ({
      call,
      names: { toolCallId: uniqueId(call.id, ids), toolName: call.name.replace(/[^\w-]/g, '_').slice(0, 64) || '_' },
    }));
    prompt.push(
      {
        role: 'assistant',
        content: [
          ...(withReasoning ? reasoningFor(step, reader) : []),
          ...(text ? [{ type: 'text' as const, text }] : []),
          ...calls.map(({ call, names }) => ({ type: 'tool-call' as const, ...names, input: call.input })),
        ],
      },
      {
        role: 'tool',
        content: calls.map(({ call, names }) => ({
          type: 'tool-result',
          ...names,
          // Said in words too, because only Anthropic reads the error flag.
          output: call.failed
            ? { type: 'error-text', value: `Error: ${call.result}` }
            : { type: 'text', value: call.result },
        })),
      },
    );
  }

  /** Anthropic merges neighbours of one role itself; the chat templates of local models often refuse them. */
  function addText(role: 'user' | 'assistant', text: string): void {
    const last = prompt.at(-1);
    if (reader.api === 'openai' && last?.role === role) {
      (last.content[0] as LanguageModelV4TextPart).text += `\n\n${text}`;
    } else {
      prompt.push({ role, content: [{ type: 'text', text }] });
    }
  }

  for (const message of transcript) add(message, !reader.bindsReasoning);
  (prompt.at(-1) as LanguageModelV4Message).providerOptions = CACHED;
  for (const message of turn) add(message, !(reader.bindsReasoning && trimmed));
  return prompt;
}

function reasoningFor({ reasoning }: Step, { model }: Reader): LanguageModelV4ReasoningPart[] {
  return reasoning?.model === model ? (reasoning.parts as LanguageModelV4ReasoningPart[]) : [];
}

/** Local models repeat IDs from turn to turn, and some use characters that others refuse. */
function uniqueId(wanted: string, taken: Set<string>): string {
  let id = wanted;
  for (let number = taken.size; !LEGAL_ID.test(id) || taken.has(id); number++) id = `call_${number}`;
  taken.add(id);
  return id;
}
