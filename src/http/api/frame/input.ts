import type { z } from 'zod';
import type { Endpoint } from '../../../contract/api/endpoint.ts';
import { Refusal } from '../../../platform/errors.ts';
import { asStored } from '../../../platform/text.ts';
import { readBody } from '../../body.ts';
import type { Http } from './route.ts';

const MAX_JSON_BYTES = 2 * 1024 * 1024;
const MAX_DEPTH = 32;

export async function readInput({ params, query, body, upload }: Endpoint, http: Http): Promise<object> {
  const address = params?.safeParse(http.req.param());
  if (address?.error) throw new Refusal('There is nothing at this address.', 'not-found');
  return {
    params: address?.data,
    query: query?.parse(asStored(http.req.query())),
    body: body?.parse(await readJson(http), { error: inPlainWords }),
    file: upload && {
      bytes: await readBody(http.env.incoming, upload.maxBytes),
      type: http.req.header('content-type') ?? 'application/octet-stream',
    },
  };
}

/** For the mistakes that people make in forms. A schema's own message wins. */
function inPlainWords(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type' && issue.input === undefined) return 'This is missing.';
  if (issue.code === 'too_small' && issue.input === '') return 'Fill this in.';
  if (issue.code === 'too_big' && issue.origin === 'string') return `Use at most ${issue.maximum} characters.`;
  return undefined;
}

async function readJson(http: Http): Promise<unknown> {
  const value = parseJson(new TextDecoder().decode(await readBody(http.env.incoming, MAX_JSON_BYTES)) || '{}');
  if (isDeeperThan(MAX_DEPTH, value)) throw new Refusal(`The body is nested more than ${MAX_DEPTH} levels deep.`);
  return asStored(value);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal('The body is not valid JSON.');
  }
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}
