import type { SlackSettings } from '../../contract/channel.ts';
import type { Outbound, OutboundResponse } from '../../platform/outbound.ts';
import type { SendFailure } from '../channel.ts';
import { type Fields, parseFields, string } from '../fields.ts';
import { failureOfSilence, failureOfStatus } from '../outcomes.ts';
import { retryAfter } from '../retry-after.ts';
import { NEW_TOKEN, readFailure } from './failures.ts';

const DEADLINE_MS = 15_000;

export type Answer =
  | { body: Fields; scopes?: string[]; failure?: undefined }
  | { body?: undefined; scopes?: undefined; failure: SendFailure };

/** Calls a method of the Web API, once. Never throws: a failure is an answer. */
export type SlackApi = (method: string, args?: Fields) => Promise<Answer>;

export function slackApi({ apiUrl, botToken }: SlackSettings, outbound: Outbound): SlackApi {
  return async (method, args = {}) => {
    if (!/^[!-~]+$/.test(botToken)) {
      const reason = `The bot token is missing, or holds a space or a stray character. ${NEW_TOKEN}`;
      return { failure: { kind: 'channel-stopped', reason } };
    }
    try {
      const response = await outbound.request(`${apiUrl.replace(/\/+$/, '')}/${method}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${botToken}`, 'content-type': 'application/x-www-form-urlencoded' },
        body: asForm(args),
        timeoutMs: DEADLINE_MS,
      });
      return readAnswer(response);
    } catch (error) {
      return { failure: failureOfSilence(error) };
    }
  };
}

/** Every method takes a form; only some take JSON. */
function asForm(args: Fields): string {
  const form = new URLSearchParams();
  for (const [name, value] of Object.entries(args)) {
    if (value !== undefined) form.set(name, typeof value === 'string' ? value : JSON.stringify(value));
  }
  return form.toString();
}

function readAnswer(response: OutboundResponse): Answer {
  const { status, headers } = response;
  const body = parseFields(response.body.toString());
  if (body.ok === true) return { body, scopes: string(headers['x-oauth-scopes'])?.split(/\s*,\s*/) };
  const failure = body.ok === false ? readFailure(body) : failureOfStatus(status, 'Slack API');
  return { failure: { ...failure, retryAfterMs: retryAfter(response) } };
}
