import { FormData } from 'undici';
import type { WhatsAppSettings } from '../../contract/channel.ts';
import type { Outbound, OutboundResponse } from '../../platform/outbound.ts';
import type { SendFailure } from '../channel.ts';
import { type Fields, fields, parseFields } from '../fields.ts';
import { failureOfSilence, failureOfStatus } from '../outcomes.ts';
import { readFailure } from './failures.ts';

const DEADLINE_MS = 15_000;

export type Answer = { body: Fields; failure?: undefined } | { body?: undefined; failure: SendFailure };

/** The Graph API as one token sees it. Never throws: a failure is an answer. */
export interface Graph {
  get(path: string, query?: Record<string, string>): Promise<Answer>;
  post(path: string, body: Fields | FormData): Promise<Answer>;
}

export function graphApi(settings: WhatsAppSettings, outbound: Outbound, token = settings.accessToken): Graph {
  const base = `${settings.apiUrl.replace(/\/+$/, '')}/${settings.apiVersion}`;

  async function call(path: string, body?: Fields | FormData): Promise<Answer> {
    if (!/^[!-~]+$/.test(token)) {
      const reason =
        "The access token is missing, or holds a space or a stray character. Copy it again from Meta's site.";
      return { failure: { kind: 'channel-stopped', reason } };
    }
    const isJson = body !== undefined && !(body instanceof FormData);
    try {
      const response = await outbound.request(`${base}/${path}`, {
        method: body ? 'POST' : 'GET',
        headers: { authorization: `Bearer ${token}`, ...(isJson && { 'content-type': 'application/json' }) },
        body: isJson ? JSON.stringify(body) : body,
        timeoutMs: DEADLINE_MS,
      });
      const answer = readAnswer(response);
      // Meta quotes a malformed token back.
      if (answer.failure) answer.failure.reason = answer.failure.reason.replaceAll(` ${token}`, ' [token]');
      return answer;
    } catch (error) {
      return { failure: failureOfSilence(error) };
    }
  }

  return { get: (path, query) => call(query ? `${path}?${new URLSearchParams(query)}` : path), post: call };
}

function readAnswer({ status, body: bytes }: OutboundResponse): Answer {
  const body = parseFields(bytes.toString());
  const error = fields(body.error);
  if (error.code !== undefined) return { failure: readFailure(error) };
  return status === 200 ? { body } : { failure: failureOfStatus(status, 'Graph API') };
}
