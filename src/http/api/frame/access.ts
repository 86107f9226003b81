import type { Account } from '../../../contract/api/accounts.ts';
import { type Access, isAtLeast, isRole } from '../../../contract/api/endpoint.ts';
import type { Role } from '../../../contract/workspace.ts';
import { findMembership } from '../../../domain/members/memberships.ts';
import { findWorkspaceId } from '../../../domain/workspaces/directory.ts';
import { Refusal } from '../../../platform/errors.ts';
import { hashToken } from '../../../platform/vault.ts';
import type { Services } from '../../services.ts';
import type { Http, MemberCaller } from './route.ts';

/** Finds who calls, and refuses them unless they have this access. */
export async function admitCaller(
  services: Services,
  http: Http,
  access: Access,
): Promise<MemberCaller | { account?: Account; member?: never }> {
  refuseCrossSite(http, services.publicUrl);
  if (isRole(access)) return admitMember(services, http, access);
  const account = await services.sessions.find(http.req.raw.headers);
  if (access === 'public') return { account };
  if (!account) throw new Refusal('Sign in first. An API key works only inside its workspace.', 'unauthenticated');
  if (access === 'server-owner' && !account.ownsServer) {
    throw new Refusal("Only the server's owner can do this.", 'forbidden');
  }
  return { account };
}

export function setCookies(http: Http, cookies: string[]): void {
  for (const cookie of cookies) http.header('set-cookie', cookie, { append: true });
}

/** Behind a proxy this is the proxy's. A header that names the client could have been written by the client. */
export const clientAddress = (http: Http): string => String(http.env.incoming.socket.remoteAddress);

async function admitMember(services: Services, http: Http, needed: Role): Promise<MemberCaller> {
  const { db, pipeline, sessions } = services;
  const key = http.req.header('authorization')?.match(/^Bearer +(.+)$/i)?.[1];
  const keyHash = key && hashToken(key);
  const account = key ? undefined : await sessions.find(http.req.raw.headers);
  if (!key && !account) throw new Refusal('Sign in, or send "Authorization: Bearer <API key>".', 'unauthenticated');

  const standing = await findMembership(db, http.req.param('slug') ?? '', { keyHash, accountId: account?.id });
  if (!standing) {
    if (keyHash && !(await findWorkspaceId(db.shared, 'api-key', keyHash))) {
      throw new Refusal('This API key is wrong, or has been revoked.', 'unauthenticated');
    }
    throw new Refusal('There is no such workspace, or you are not one of its members.', 'not-found');
  }
  const { workspaceId, revision, suspended, ...member } = standing;
  if (suspended) throw new Refusal("This workspace is suspended. Ask the server's owner.", 'forbidden');
  if (!isAtLeast(member.role, needed)) throw new Refusal(`This needs the role ${needed}.`, 'forbidden');
  return {
    member: { ...member, enabled: true },
    actor: member.email,
    workspaceId,
    account,
    inWorkspace: (work) => db.inWorkspace(workspaceId, work),
    setup: () => pipeline.setups.get(workspaceId, revision),
  };
}

/** A browser says where a request comes from: in Sec-Fetch-Site, or over plain HTTP only in Origin. */
function refuseCrossSite({ req }: Http, publicUrl: string): void {
  if (req.method === 'GET' || req.method === 'HEAD') return;
  const [site, origin] = [req.header('sec-fetch-site'), req.header('origin')];
  const ours = [new URL(publicUrl).origin, `http://${req.header('host')}`];
  if (site ? site === 'same-origin' : !origin || ours.includes(origin)) return;
  throw new Refusal('This request came from a page of another site.', 'forbidden');
}
