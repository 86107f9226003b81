import type { Tool } from '../../../src/contract/api/tools.ts';
import { type Status, SWITCHED_OFF } from '../parts/connections.tsx';

export const KINDS = { http: 'HTTP tool', mcp: 'MCP server' };

export const ADDRESS_HINT = 'An argument can go in it, as in https://shop.example/orders/{order}.';

export function aboutTool({ settings, agents }: Tool): string {
  const users = agents.length > 0 ? `Used by ${agents.join(', ')}` : 'Used by no agent';
  return `${KINDS[settings.kind]} · ${new URL(settings.url).host} · ${users}`;
}

export function statusOfTool({ enabled, calls }: Tool): Status | undefined {
  if (!enabled) return SWITCHED_OFF;
  return calls.length === 0 ? { label: 'No tools chosen', color: 'yellow' } : undefined;
}

export const asJson = (value: unknown): string => JSON.stringify(value, null, 2);

/** The object that the text holds, if it holds one. */
export function readJson(text: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(text);
    return value?.constructor === Object ? value : undefined;
  } catch {
    return undefined;
  }
}

export const NOT_JSON = 'This is not a JSON object. Check its braces, quotes and commas.';
