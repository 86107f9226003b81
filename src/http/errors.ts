import type { ErrorHandler } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { Refusal } from '../platform/errors.ts';
import type { Log } from '../platform/log.ts';

const STATUS: Record<Refusal['kind'], ContentfulStatusCode> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  'too-many': 429,
};

/** Every error has one shape. Only a refusal's own words reach the caller. */
export function answerErrors(log: Log): ErrorHandler {
  return (err, c) => {
    if (err instanceof Refusal) return c.json({ error: { code: err.kind, message: err.message } }, STATUS[err.kind]);
    log.error({ err, method: c.req.method, route: c.req.routePath }, 'a request failed');
    return c.json(
      { error: { code: 'internal', message: "Something went wrong. The server's log has the cause." } },
      500,
    );
  };
}
