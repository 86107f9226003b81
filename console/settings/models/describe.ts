import type { FoundKey } from '../../../src/contract/api/server.ts';
import type { ModelConnection } from '../../../src/contract/api/settings.ts';
import { MODEL_PRESETS, needsKey } from '../../../src/contract/model.ts';
import { type Status, SWITCHED_OFF } from '../parts/connections.tsx';

/** Where a connection starts from. */
export const PROVIDERS = {
  ...MODEL_PRESETS,
  other: { label: "Another server with OpenAI's API", api: 'openai', baseUrl: '', model: '', needsKey: false },
  gateway: { label: "Another server with Anthropic's API", api: 'anthropic', baseUrl: '', model: '', needsKey: false },
  'built-in': { label: 'Built-in answerer (no language model)', api: 'none', baseUrl: '', model: '', needsKey: false },
} as const;
export type Provider = keyof typeof PROVIDERS;

export const isOwnServer = (provider: Provider): boolean => provider === 'other' || provider === 'gateway';

export function providerOf({ api, baseUrl }: ModelConnection['settings']): Provider {
  if (api === 'none') return 'built-in';
  if (!baseUrl) return api;
  const known = Object.entries(MODEL_PRESETS).find(([, each]) => new URL(each.baseUrl).host === new URL(baseUrl).host);
  return (known?.[0] as Provider | undefined) ?? (api === 'openai' ? 'other' : 'gateway');
}

/** How a key in the server's environment is offered. */
export const offerOf = ({ variable, label, baseUrl }: FoundKey) => ({
  label: `Use the ${label} key found on this server`,
  description: `${variable} is sent only to ${baseUrl}. This workspace's use is billed to it.`,
});

export function aboutModel({ settings, agents }: ModelConnection): string {
  const provider = providerOf(settings);
  const where = isOwnServer(provider) ? new URL(String(settings.baseUrl)).host : PROVIDERS[provider].label;
  const parts = [where, settings.api !== 'none' && settings.model, agents.length > 0 && `Used by ${agents.join(', ')}`];
  return parts.filter(Boolean).join(' · ');
}

export function statusOfModel({ enabled, failing, settings, secrets }: ModelConnection): Status | undefined {
  if (!enabled) return SWITCHED_OFF;
  if (needsKey(settings) && !secrets.apiKey) return { label: 'Needs a key', color: 'yellow' };
  return failing ? { label: 'Failing', color: 'red' } : undefined;
}
