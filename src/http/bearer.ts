import type { MiddlewareHandler } from 'hono';
import { Refusal } from '../platform/errors.ts';
import { sameToken } from '../platform/vault.ts';

export function requireBearer(token: string, refusal: string): MiddlewareHandler {
  return (c, next) => {
    if (sameToken(c.req.header('authorization') ?? '', `Bearer ${token}`)) return next();
    throw new Refusal(refusal, 'unauthenticated');
  };
}
