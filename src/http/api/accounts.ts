import { accountsApi } from '../../contract/api/accounts.ts';
import { membershipsOf } from '../../domain/members/memberships.ts';
import { MINUTE } from '../../platform/clock.ts';
import { rateLimit } from '../rate-limit.ts';
import type { Services } from '../services.ts';
import { setCookies } from './frame/access.ts';
import { type Route, route } from './frame/route.ts';

export function accountsRoutes({ db, clock, sessions }: Services): Route[] {
  const attempts = rateLimit(clock, 'wrong passwords', 10, 15 * MINUTE);
  return [
    route(accountsApi.session, async ({ account }) => ({
      account: account ?? null,
      workspaces: account ? await membershipsOf(db, account.id) : [],
    })),

    route(accountsApi.signIn, async ({ http, body }) => {
      attempts.take(body.email);
      setCookies(http, await sessions.signIn(body.email, body.password));
      attempts.giveBack(body.email);
    }),

    route(accountsApi.signOut, async ({ http, account }) => {
      setCookies(http, await sessions.signOut(http.req.raw.headers));
      db.signals.publish({ topic: 'members', id: account.id });
    }),
  ];
}
