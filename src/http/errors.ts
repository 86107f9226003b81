import type { ErrorHandler } from 'hono';
import { routePath } from 'hono/route';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { ZodError } from 'zod';
import type { ErrorBody } from '../contract/api/shapes.ts';
import { Refusal } from '../platform/errors.ts';
import type { Log } from '../platform/log.ts';
import { TooMany } from './rate-limit.ts';

const STATUS: Record<Refusal['kind'], ContentfulStatusCode> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  'too-many': 429,
};

/** Every error has one shape. Only a refusal's own words, or a schema's, reach the caller. */
export function answerErrors(log: Log): ErrorHandler {
  return (err: unknown, c) => {
    const answer = (status: ContentfulStatusCode, error: ErrorBody['error']) => c.json({ error }, status);
    if (err instanceof TooMany) c.header('retry-after', String(err.retryAfterSeconds));
    if (err instanceof Refusal) return answer(STATUS[err.kind], { code: err.kind, message: err.message });
    if (err instanceof ZodError) return answer(400, describeInvalid(err));
    log.error({ err, method: c.req.method, route: routePath(c) }, 'a request failed');
    return answer(500, { code: 'internal', message: "Something went wrong. The server's log has the cause." });
  };
}

const MOST_FAULTS = 20;

function describeInvalid({ issues }: ZodError): ErrorBody['error'] {
  const faults = issues.slice(0, MOST_FAULTS).map(({ path, message }) => [path.join('.'), message] as const);
  return {
    code: 'invalid',
    message: faults.map(([field, message]) => (field ? `${field}: ${message}` : message)).join('\n'),
    fields: Object.fromEntries(faults.filter(([field]) => field)),
  };
}
