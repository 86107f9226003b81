import type { Account } from '../../contract/api/accounts.ts';
import { DAY, SECOND } from '../../platform/clock.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';

/** Sign-ins by cookie. Each `cookies` is a list of Set-Cookie values. Never call these inside a transaction. */
export interface Sessions {
  find(request: Headers): Promise<{ account?: Account; cookies: string[] }>;
  signIn(email: string, password: string): Promise<{ cookies: string[] }>;
  signOut(request: Headers): Promise<{ cookies: string[] }>;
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
    async find(request) {
      if (!request.has('cookie')) return { cookies: [] };
      const { response, headers } = await (await api()).getSession({ headers: request, returnHeaders: true });
      return { account: response?.user, cookies: headers.getSetCookie() };
    },
    async signIn(email, password) {
      const { headers } = await (await api())
        .signInEmail({ body: { email, password }, returnHeaders: true })
        .catch((error: { statusCode?: number }) => {
          if (error.statusCode !== 400 && error.statusCode !== 401) throw error;
          throw new Refusal('The email or the password is wrong.', 'unauthenticated');
        });
      return { cookies: headers.getSetCookie() };
    },
    async signOut(request) {
      const { headers } = await (await api()).signOut({ headers: request, returnHeaders: true });
      return { cookies: headers.getSetCookie() };
    },
  };
}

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
