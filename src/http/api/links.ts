import { linksApi } from '../../contract/api/links.ts';
import { createAccount } from '../../domain/accounts/accounts.ts';
import { readLink } from '../../domain/accounts/links.ts';
import { describeLink, redeemLink, resetPassword } from '../../domain/accounts/redeem.ts';
import { hashPassword } from '../../domain/accounts/sessions.ts';
import { MINUTE } from '../../platform/clock.ts';
import { Refusal } from '../../platform/errors.ts';
import { rateLimit } from '../rate-limit.ts';
import type { Services } from '../services.ts';
import { setCookies } from './frame/access.ts';
import { type Route, route } from './frame/route.ts';

export function linksRoutes({ db, clock, sessions }: Services): Route[] {
  const attempts = rateLimit(clock, 'attempts', 10, 15 * MINUTE);

  /** Hashing is slow on purpose, so it is done outside the transaction, and only for someone with a good link. */
  async function hashFor(token: string, password: string): Promise<string> {
    await readLink(db.shared, token, clock.now());
    attempts.take(token);
    return hashPassword(password);
  }

  return [
    route(linksApi.read, ({ body }) => db.transaction((tx) => describeLink(tx, body.token, clock.now()))),

    route(linksApi.redeem, async ({ http, account: signedIn, body: { token, account: wanted } }) => {
      if (!wanted) {
        if (!signedIn) throw new Refusal('Sign in first, or give the details of a new account.', 'unauthenticated');
        return db.transaction((tx) => redeemLink(tx, token, signedIn, clock.now()));
      }
      const { password, ...fields } = wanted;
      const passwordHash = await hashFor(token, password);
      const redeemed = await db.transaction(async (tx) => {
        const account = await createAccount(tx, { ...fields, ownsServer: false }, passwordHash);
        return redeemLink(tx, token, account, clock.now());
      });
      setCookies(http, await sessions.signIn(fields.email, password));
      return redeemed;
    }),

    route(linksApi.reset, async ({ http, body: { token, password } }) => {
      const passwordHash = await hashFor(token, password);
      const account = await db.transaction((tx) => resetPassword(tx, token, passwordHash, clock.now()));
      sessions.announceEnd(account.id);
      setCookies(http, await sessions.signIn(account.email, password));
    }),
  ];
}
