import { accountsApi } from '../../contract/api/accounts.ts';
import { findAccount } from '../../domain/accounts/accounts.ts';
import { membershipsOf } from '../../domain/members/memberships.ts';
import { MINUTE } from '../../platform/clock.ts';
import { rateLimit } from '../rate-limit.ts';
import type { Services } from '../services.ts';
import { clientAddress, setCookies } from './frame/access.ts';
import { type Http, type Route, route } from './frame/route.ts';

export function accountsRoutes({ db, clock, sessions }: Services): Route[] {
  const byAddress = rateLimit(clock, 'attempts', 60, MINUTE);
  const byEmail = rateLimit(clock, 'wrong passwords', 10, 15 * MINUTE);

  /** Counted before the password is checked, so that guesses sent all at once are counted too. */
  async function tryPassword(http: Http, email: string, attempt: () => Promise<void>): Promise<void> {
    byAddress.take(clientAddress(http));
    byEmail.take(email);
    await attempt();
    byAddress.giveBack(clientAddress(http));
    byEmail.giveBack(email);
  }

  return [
    route(accountsApi.session, async ({ http, account }) => {
      if (!account) {
        return { account: null, workspaces: [], hasOwner: Boolean(await findAccount(db.shared, { ownsServer: true })) };
      }
      setCookies(http, await sessions.renew(http.req.raw.headers));
      return { account, workspaces: await membershipsOf(db, account.id) };
    }),

    route(accountsApi.signIn, ({ http, body: { email, password } }) =>
      tryPassword(http, email, async () => setCookies(http, await sessions.signIn(email, password))),
    ),

    route(accountsApi.signOut, async ({ http, account }) => {
      setCookies(http, await sessions.signOut(http.req.raw.headers));
      sessions.announceEnd(account.id);
    }),

    route(accountsApi.changePassword, async ({ http, account, body }) => {
      await tryPassword(http, account.email, () => sessions.changePassword(http.req.raw.headers, body));
      sessions.announceEnd(account.id);
    }),
  ];
}
