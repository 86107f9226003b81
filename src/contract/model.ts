import { z } from 'zod';
import { Key, Secret, WebAddress } from './basics.ts';

const Price = z.number().min(0).max(10_000);
const Prices = z.strictObject({
  input: Price,
  output: Price,
  cacheRead: Price.optional(),
  cacheWrite: Price.optional(),
});
export type Prices = z.infer<typeof Prices>;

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
  prices: Prices.optional().describe('US dollars for a million tokens. Default: the list price of a known model.'),
});
export type ModelSettings = z.infer<typeof ModelSettings>;

/** Where a new connection starts from. With no `model`, the operator names one. */
export const MODEL_PRESETS = {
  anthropic: {
    label: 'Anthropic',
    api: 'anthropic',
    baseUrl: 'https://api.anthropic.com',
    model: 'claude-haiku-4-5',
    needsKey: true,
  },
  deepseek: {
    label: 'DeepSeek',
    api: 'anthropic',
    baseUrl: 'https://api.deepseek.com/anthropic',
    model: 'deepseek-flash',
    needsKey: true,
  },
  openai: { label: 'OpenAI', api: 'openai', baseUrl: 'https://api.openai.com', model: '', needsKey: true },
  ollama: { label: 'Ollama', api: 'openai', baseUrl: 'http://localhost:11434', model: '', needsKey: false },
} as const;

/** Whether it goes to a maker that is known to ask for a key. Another server may need none. */
export function needsKey({ api, baseUrl }: Pick<ModelSettings, 'api' | 'baseUrl'>): boolean {
  if (api === 'none' || !baseUrl) return api !== 'none';
  const { host } = new URL(baseUrl);
  return Object.values(MODEL_PRESETS).some((maker) => maker.needsKey && new URL(maker.baseUrl).host === host);
}

/** List prices in January 2027, by the start of the model's name. DeepSeek's are those of its peak hours. */
const LIST_PRICES: Record<string, Prices> = {
  'claude-haiku-4-5': { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25 },
  'claude-haiku-5-5': { input: 0.1, output: 0.5, cacheRead: 0.01, cacheWrite: 0.125 },
  'deepseek-flash': { input: 0.3, output: 1.2, cacheRead: 0.006 },
  'deepseek-v4-flash': { input: 0.3, output: 1.2, cacheRead: 0.006 },
  'deepseek-v4-pro': { input: 1.32, output: 3.96, cacheRead: 0.044 },
};

export function listPrices(model: string): Prices | undefined {
  return Object.entries(LIST_PRICES).find(([name]) => model.startsWith(name))?.[1];
}

/** How the answerer of `api: none` is named wherever a model's name is shown. */
export const BUILT_IN_MODEL = 'built-in (no language model)';
