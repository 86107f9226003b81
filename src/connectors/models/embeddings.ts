import { z } from 'zod';
import type { ModelSettings } from '../../contract/model.ts';
import { chunks } from '../../platform/chunks.ts';
import type { Outbound } from '../../platform/outbound.ts';
import { head } from '../../platform/text.ts';
import { callOpenAi } from './openai.ts';
import { profileOf } from './profile.ts';

/** Small enough for a model on the operator's own machine to answer within its deadline. */
const TEXTS_PER_CALL = 32;
/** Longer than a passage, and far under the 8,192 tokens that OpenAI takes. */
const MAX_TEXT_LENGTH = 2000;

const Embedding = z.object({ index: z.int(), embedding: z.array(z.number()).min(1) });

/** Vectors can be compared only if this is the same for both. */
export function embeddingModelOf(settings: ModelSettings): string {
  return `${settings.model} at ${profileOf(settings).baseUrl}`;
}

/** A vector for each text, in order. Throws a `ModelError`. */
export async function embedTexts(
  settings: ModelSettings,
  outbound: Outbound,
  texts: string[],
): Promise<Float32Array[]> {
  const vectors: Float32Array[] = [];
  for (const input of chunks(texts.map(acceptable), TEXTS_PER_CALL)) {
    const { data } = await callOpenAi(settings, outbound, {
      path: '/embeddings',
      contentType: 'application/json',
      body: JSON.stringify({ model: settings.model, input, encoding_format: 'float' }),
      timeoutMs: settings.timeoutMs,
      answer: z.object({ data: z.array(Embedding).length(input.length) }),
    });
    vectors.push(...data.sort((a, b) => a.index - b.index).map(({ embedding }) => Float32Array.from(embedding)));
  }
  return vectors;
}

/** One empty text would have the whole call refused. */
function acceptable(text: string): string {
  return head(text.trim(), MAX_TEXT_LENGTH).toWellFormed() || '-';
}
