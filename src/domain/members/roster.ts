import { sql } from 'kysely';
import { isAtLeast } from '../../contract/api/endpoint.ts';
import { MAX_MEMBERS, type MemberSettings, type Role } from '../../contract/workspace.ts';
import type { SharedTx, Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { issueLink, type Link } from '../accounts/links.ts';
import { audit, COMMAND_LINE } from '../audit/audit.ts';
import { enterWorkspace } from '../workspaces/lifecycle.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';
import { getMember, listMembers, type Member, saveMember } from './members.ts';
import { refuseIfHasPrivateThings } from './private-things.ts';

/** Who makes a change: a member, or the server's owner, who has no ID in the workspace. */
type Manager = Pick<Member, 'email' | 'role'> & { id?: string };

export function listRoster(tx: Tx, afterEmail: string, limit: number) {
  return tx
    .selectFrom('members')
    .leftJoin('links', 'links.memberId', 'members.id')
    .select(['id', 'email', 'name', 'role', 'createdAt', 'links.expiresAt as invitedUntil'])
    .select(sql<boolean>`members.account_id is not null`.as('joined'))
    .where('enabled', '=', true)
    .where('email', '>', afterEmail)
    .orderBy('email')
    .limit(limit)
    .execute();
}

/** Adds a member, or takes one who has no account yet, and makes the link that joins them to one. */
export async function inviteMember(
  tx: Tx,
  by: Manager,
  { email, ...settings }: MemberSettings,
  now: number,
): Promise<Link> {
  mayManage(by, settings.role);
  await reviseSettings(tx);
  // Someone who was removed starts anew: whoever opens this link must not get their phone or their conversations.
  await tx
    .deleteFrom('members')
    .where((row) => row.and({ email, enabled: false }))
    .execute();
  const current = await tx.selectFrom('members').selectAll().where('email', '=', email).executeTakeFirst();
  if (current?.accountId) throw new Refusal(`${email} is a member already.`, 'conflict');
  if (current) await checkChange(tx, by, current, settings.role);
  if (current) await refuseIfHasPrivateThings(tx, current);

  if (!current && (await listMembers(tx)).filter(({ enabled }) => enabled).length >= MAX_MEMBERS) {
    throw new Refusal(`A workspace can have at most ${MAX_MEMBERS.toLocaleString('en')} members.`);
  }
  const { id, role } = await saveMember(tx, by.email, email, settings);
  await audit(tx, by.email, 'member.invited', email, { role, byServerOwner: !by.id });
  return issueLink(tx, { kind: 'invitation', invitedTo: tx.workspaceId, memberId: id, madeBy: by.id }, now);
}

/** The link of a member who has no account yet, whatever they have that is private. */
export async function inviteFromCommandLine(
  shared: SharedTx,
  { slug, email }: { slug: string; email: string },
  now: number,
): Promise<Link> {
  const tx = await enterWorkspace(shared, slug);
  await reviseSettings(tx);
  const member = await tx.selectFrom('members').selectAll().where('email', '=', email).executeTakeFirst();
  if (!member?.enabled) throw new Refusal(`${email} is not a member of "${slug}". Add them to its workspace file.`);
  if (member.accountId) throw new Refusal(`${email} has joined already. For a forgotten password, use reset-password.`);
  await audit(tx, COMMAND_LINE, 'member.invited', email, { role: member.role });
  return issueLink(
    tx,
    { kind: 'invitation', invitedTo: tx.workspaceId, memberId: member.id, fromCommandLine: true },
    now,
  );
}

export async function changeMember(tx: Tx, by: Manager, id: string, patch: { name?: string; role?: Role }) {
  await reviseSettings(tx);
  const member = await getMember(tx, id);
  await checkChange(tx, by, member, patch.role ?? member.role);
  await saveMember(tx, by.email, member.email, patch);
}

export async function removeMember(tx: Tx, by: Manager, id: string): Promise<void> {
  await reviseSettings(tx);
  const member = await getMember(tx, id);
  await checkChange(tx, by, member, undefined);
  await saveMember(tx, by.email, member.email, { enabled: false });
}

/** Call it after `reviseSettings`, whose lock keeps two owners from each removing the other. */
async function checkChange(tx: Tx, by: Manager, member: Member, newRole: Role | undefined): Promise<void> {
  mayManage(by, member.role);
  if (newRole) mayManage(by, newRole);
  if (member.role !== 'owner' || newRole === 'owner') return;

  const otherOwner = await tx
    .selectFrom('members')
    .select('id')
    .where((row) => row.and({ role: 'owner', enabled: true }))
    .where('id', '!=', member.id)
    .where((row) => row('accountId', 'is not', null).or('id', 'in', row.selectFrom('apiKeys').select('memberId')))
    .executeTakeFirst();
  if (!otherOwner) throw new Refusal('A workspace needs an owner who has joined. Make another one first.', 'conflict');
}

function mayManage(by: Manager, role: Role): void {
  if (!isAtLeast(by.role, role)) throw new Refusal('Only an owner can make, change or remove an owner.', 'forbidden');
}
