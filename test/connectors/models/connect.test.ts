import { afterEach, expect, test, vi } from 'vitest';
import { connectModel } from '../../../src/connectors/models/connect.ts';
import { bareRequest } from '../../../src/connectors/models/model.ts';
import { ModelSettings } from '../../../src/contract/model.ts';
import { createOutbound } from '../../../src/platform/outbound.ts';
import { ask, connect, models, scripted } from '../../agent/asking.ts';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['anthropic', '/v1/'],
  ['anthropic', '/anthropic'],
  ['anthropic', '/v1/messages'],
  ['openai', '/'],
  ['openai', '/v1'],
] as const)('the %s API is reached through a base URL ending in "%s"', async (api, path) => {
  const { settings } = models.add({ api });
  expect(await ask({ settings: { ...settings, baseUrl: models.url + path } }, 'Hi')).toMatchObject({
    outcome: 'answered',
  });
});

test('a key is never taken from the environment, and never shown in an error', async () => {
  const { settings } = models.add();
  vi.stubEnv('ANTHROPIC_API_KEY', settings.apiKey);
  expect((await ask({ settings: { ...settings, apiKey: '' } }, 'Hi')).error).toContain('401');
  expect((await ask({ settings: { ...settings, apiKey: 'sk-mistyped' } }, 'Hi')).error).toContain('provided: [key]');
});

test.each([
  [{ api: 'anthropic', model: 'claude-haiku-4-5' }, 'no key, and Anthropic needs one'],
  [{ api: 'openai', model: 'deepseek-flash', baseUrl: 'https://api.deepseek.com' }, 'no key, and DeepSeek needs one'],
  [{ api: 'openai', baseUrl: models.url }, 'names no model'],
  [{ api: 'openai', baseUrl: models.url, model: 'llama' }, 'FOYER_PRIVATE_HOSTS'],
])('%j fails at once and says why', async (settings, reason) => {
  const outbound = createOutbound([], () => Promise.reject(new Error('No host is known.')));
  const draft = await ask({ settings }, 'Hi', {
    models: [connectModel('main', ModelSettings.parse(settings), outbound)],
  });
  expect(draft.trace.modelCalls).toMatchObject([{ error: expect.stringContaining(reason) }]);
  await outbound.close();
});

test.each([
  ['anthropic', 'claude-haiku-5-5', 'disabled'],
  ['anthropic', 'deepseek-flash', 'disabled'],
  ['openai', 'deepseek-flash', 'disabled'],
  ['anthropic', 'claude-opus-5-6', 'adaptive'],
  ['openai', 'llama3.2', undefined],
] as const)('on the %s API, the thinking of %s is %s', async (api, name, thinking) => {
  const model = models.add({ api, model: name });
  await ask(model, 'Hi');
  expect(model.calls[0].body.thinking?.type).toBe(thinking);
});

test("cost counts cached tokens at their own price, and the operator's prices win", async () => {
  const usage = {
    input_tokens: 100,
    cache_read_input_tokens: 5000,
    cache_creation_input_tokens: 400,
    output_tokens: 20,
  };
  const { settings } = scripted([{ text: 'Gladly.', usage }]);
  const usageWith = async (prices) =>
    (await ask({ settings: { ...settings, prices } }, 'Hi')).trace.modelCalls[0].usage;
  expect(await usageWith(undefined)).toEqual({ inputTokens: 5500, cachedTokens: 5000, outputTokens: 20, cost: 0.0012 });
  expect((await usageWith({ input: 2, output: 0 })).cost).toBe(0.011);
});

test.each([
  [504, 'The upstream took too long to answer', 'temporary'],
  [400, 'prompt is too long: 210000 tokens', 'overflow'],
  [500, 'the request exceeds the available context size', 'overflow'],
])('%i "%s" is %s', async (status, message, kind) => {
  const { settings } = scripted([{ status, message }]);
  await expect(connect(settings).generate(bareRequest('Help.', 'Hi'), 10_000)).rejects.toMatchObject({ kind });
});
