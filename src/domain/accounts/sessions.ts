import type { Account } from '../../contract/api/accounts.ts';
import { DAY, SECOND } from '../../platform/clock.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';

/** Sign-ins by cookie. Lists of text are Set-Cookie values. Never call these inside a transaction. */
export interface Sessions {
  find(request: Headers): Promise<Account | undefined>;
  /** Starts a session's 30 days again. */
  renew(request: Headers): Promise<string[]>;
  signIn(email: string, password: string): Promise<string[]>;
  signOut(request: Headers): Promise<string[]>;
  /** Ends the account's other sessions. */
  changePassword(request: Headers, passwords: { currentPassword: string; newPassword: string }): Promise<void>;
  /** Has the account's open pages, in every process, check whether their session was one that ended. */
  announceEnd(accountId: string): void;
}

export async function hashPassword(password: string): Promise<string> {
  return (await import('better-auth/crypto')).hashPassword(password);
}

export function keepSessions(platform: Platform, publicUrl: string): Sessions {
  let opening: ReturnType<typeof openAuth> | undefined;
  const api = async () => {
    opening ??= openAuth(platform, publicUrl);
    return (await opening).api;
  };

  return {
    async find(headers) {
      if (!headers.has('cookie')) return undefined;
      return (await (await api()).getSession({ headers, query: { disableRefresh: true } }))?.user;
    },
    renew: async (headers) => cookiesOf(await (await api()).getSession({ headers, returnHeaders: true })),
    async signIn(email, password) {
      const signingIn = (await api()).signInEmail({ body: { email, password }, returnHeaders: true });
      return cookiesOf(await signingIn.catch(refuseAs('The email or the password is wrong.', 'unauthenticated')));
    },
    signOut: async (headers) => cookiesOf(await (await api()).signOut({ headers, returnHeaders: true })),
    async changePassword(headers, body) {
      await (await api())
        .changePassword({ headers, body })
        .catch(refuseAs('The current password is wrong.', 'invalid'));
      await (await api()).revokeOtherSessions({ headers });
    },
    announceEnd: (id) => platform.db.signals.publish({ topic: 'members', id }),
  };
}

const cookiesOf = ({ headers }: { headers: Headers }) => headers.getSetCookie();

const refuseAs = (message: string, kind: Refusal['kind']) => (error: { statusCode?: number }) => {
  throw error.statusCode === 400 || error.statusCode === 401 ? new Refusal(message, kind) : error;
};

/** Loaded at the first sign-in, to keep start-up quick. None of better-auth's own routes is served. */
async function openAuth({ db, vault }: Platform, publicUrl: string) {
  const { betterAuth } = await import('better-auth');
  return betterAuth({
    baseURL: publicUrl,
    secret: vault.digest('sessions'),
    database: { db: db.shared, type: 'postgres' },
    emailAndPassword: { enabled: true, disableSignUp: true },
    user: { modelName: 'accounts', additionalFields: { ownsServer: { type: 'boolean', required: true } } },
    account: { modelName: 'credentials' },
    session: { modelName: 'sessions', expiresIn: (30 * DAY) / SECOND },
    verification: { modelName: 'verifications' },
    advanced: {
      cookiePrefix: 'foyer',
      useSecureCookies: publicUrl.startsWith('https:'),
      database: { generateId: 'uuid', validateSchema: false },
    },
    telemetry: { enabled: false },
    logger: { disabled: true },
  });
}
