import { randomUUID } from 'node:crypto';
import type { Role } from '../../src/contract/workspace.ts';
import { createAccount } from '../../src/domain/accounts/accounts.ts';
import { hashPassword } from '../../src/domain/accounts/sessions.ts';
import { setFileApiKey } from '../../src/domain/members/api-keys.ts';
import { saveMember } from '../../src/domain/members/members.ts';
import { joinAccount } from '../../src/domain/members/memberships.ts';
import type { Services } from '../../src/http/services.ts';

export interface Host {
  url: string;
  services: Services;
}

export interface MemberOptions {
  role?: Role;
  name?: string;
  email?: string;
  ownsServer?: boolean;
}

export const PASSWORD = 'a long walk by the creek';
let passwordHash: Promise<string> | undefined;

/**
 * Paths start after `/api/v1` and the prefix. Bytes are sent as they are, and anything else as JSON.
 * It keeps the cookie that it is given, as a browser would.
 */
export function client(foyer: Pick<Host, 'url'>, headers: Record<string, string> = {}, prefix = '') {
  const open = (method: string, path: string, body?: unknown, more: Record<string, string> = {}) =>
    fetch(`${foyer.url}/api/v1${prefix}${path}`, {
      method,
      headers: { ...headers, ...more },
      body: body instanceof Uint8Array || body instanceof Blob ? (body as any) : JSON.stringify(body),
    });

  async function call(...request: Parameters<typeof open>) {
    const response = await open(...request);
    const [cookie] = response.headers.getSetCookie();
    if (cookie) headers.cookie = cookie.split(';')[0]!;
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    const body: any = isJson ? await response.json() : await response.text();
    return { status: response.status, headers: response.headers, body };
  }

  const method = (name: string) => (path: string, body?: unknown, more?: Record<string, string>) =>
    call(name, path, body, more);
  return {
    headers,
    open,
    call,
    get: method('GET'),
    post: method('POST'),
    put: method('PUT'),
    patch: method('PATCH'),
    delete: method('DELETE'),
  };
}

export const tokenOf = (link: string) => new URL(link).hash.slice(1);

/** A new member (an owner, unless told) who calls their workspace with an API key: `await owner.get('/members')`. */
export async function addMember(foyer: Host, workspace: { id: string; slug: string }, options: MemberOptions = {}) {
  const { role = 'owner', name = 'Ana Silva', email = `${role}-${randomUUID().slice(0, 8)}@example.com` } = options;
  const apiKey = randomUUID();
  const member = await foyer.services.db.inWorkspace(workspace.id, async (tx) => {
    const saved = await saveMember(tx, 'command line', email, { name, role });
    await setFileApiKey(tx, 'command line', saved, apiKey);
    return saved;
  });
  const calls = client(foyer, { authorization: `Bearer ${apiKey}` }, `/workspaces/${workspace.slug}`);
  return { ...member, apiKey, ...calls };
}

/** The same with an account, calling with its session cookie. `root` calls what lies outside the workspace. */
export async function addSignedInMember(
  foyer: Host,
  workspace: { id: string; slug: string },
  options: MemberOptions = {},
) {
  const member = await addMember(foyer, workspace, options);
  const { email, name } = member;
  passwordHash ??= hashPassword(PASSWORD);
  const hash = await passwordHash;
  await foyer.services.db.inWorkspace(workspace.id, async (tx) => {
    const account = await createAccount(tx, { email, name, ownsServer: options.ownsServer ?? false }, hash);
    await joinAccount(tx, member.id, account);
  });
  const root = client(foyer);
  const { status, body } = await root.post('/session', { email, password: PASSWORD });
  if (status !== 204) throw new Error(`Could not sign in: ${JSON.stringify(body)}`);
  return { ...member, ...client(foyer, root.headers, `/workspaces/${workspace.slug}`), root };
}
