import { z } from 'zod';
import { Key, Secret, WebAddress } from './basics.ts';

const Price = z.number().min(0).max(10_000);

/** A connection to a model. `api: none` is the built-in answerer, which uses no language model. */
export const ModelSettings = z.strictObject({
  api: z.enum(['anthropic', 'openai', 'none']).default('none'),
  baseUrl: WebAddress.optional().describe("With or without /v1. Default: the API's own maker."),
  model: z.string().trim().max(200).default(''),
  apiKey: Secret,
  fallback: Key.optional().describe('The connection to try when this one fails.'),
  timeoutMs: z.int().min(100).max(300_000).default(30_000).describe('The deadline of one call.'),
  maxOutputTokens: z.int().min(64).max(64_000).default(1024),
  images: z.boolean().optional().describe("Whether the model takes images. Default: judged by the model's name."),
  prices: z
    .strictObject({ input: Price, output: Price, cacheRead: Price.optional(), cacheWrite: Price.optional() })
    .optional()
    .describe('US dollars for a million tokens. Default: the list price of a known model.'),
});
export type ModelSettings = z.infer<typeof ModelSettings>;
