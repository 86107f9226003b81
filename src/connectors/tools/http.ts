import { type HttpToolSettings, URL_ARGUMENT } from '../../contract/tool.ts';
import type { Outbound, OutboundResponse } from '../../platform/outbound.ts';
import {
  type Caller,
  callerHeaders,
  MAX_ANSWER_BYTES,
  outcomeOfStatus,
  secretHeaders,
  type ToolResult,
} from './call.ts';

type Arguments = Record<string, unknown>;

const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value)).toWellFormed();
const namesIn = (url: string) => [...url.matchAll(URL_ARGUMENT)].map(([, name = '']) => name);

/** Encoding leaves dots alone, and an address reads "." and ".." as steps to another path. */
export function checkAddressArguments({ url }: HttpToolSettings, input: Arguments): string | undefined {
  const unfit = namesIn(url).find((name) => /^\.*$/.test(asText(input[name] ?? '')));
  return unfit && `"${unfit}" cannot be empty or only dots.`;
}

/** Arguments that the address does not take go in the query for GET and DELETE, and in a JSON body otherwise. */
export async function callHttp(
  settings: HttpToolSettings,
  outbound: Outbound,
  input: Arguments,
  caller: Caller,
): Promise<ToolResult> {
  const { method, timeoutMs } = settings;
  const url = new URL(settings.url.replace(URL_ARGUMENT, (_, name) => encodeURIComponent(asText(input[name]))));
  const inAddress = namesIn(settings.url);
  const rest = Object.entries(input).filter(([name]) => !inAddress.includes(name));
  const hasBody = method !== 'GET' && method !== 'DELETE';
  if (!hasBody) addToQuery(url, rest);

  const response = await outbound.request(url.href, {
    method,
    headers: {
      accept: 'application/json, text/*;q=0.9, */*;q=0.1',
      ...(hasBody && { 'content-type': 'application/json' }),
      ...secretHeaders(settings),
      ...callerHeaders(caller),
    },
    body: hasBody ? JSON.stringify(Object.fromEntries(rest)) : undefined,
    timeoutMs,
    maxBytes: MAX_ANSWER_BYTES,
  });
  const outcome = outcomeOfStatus(response.status);
  const text = textOf(response);
  if (outcome === 'done') return { outcome, text: text || 'Done. The answer was empty.' };
  const failure = { outcome, text: `The tool answered HTTP ${response.status}. ${text}`.trim() };
  return response.status === 401 ? { ...failure, unusable: true } : failure;
}

/** What the operator wrote in the address is not the model's to override. */
function addToQuery({ searchParams }: URL, entries: [string, unknown][]): void {
  for (const [name, value] of entries.filter(([name]) => !searchParams.has(name))) {
    for (const one of [value].flat()) if (one != null) searchParams.append(name, asText(one));
  }
}

function textOf({ headers, body }: OutboundResponse): string {
  const type = String(headers['content-type'] ?? 'text/plain');
  if (body.length > 0 && !/^text\/|json|xml|yaml/i.test(type)) return `[The answer is not text, but ${type}.]`;
  return new TextDecoder().decode(body).trim();
}
