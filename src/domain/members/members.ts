import type { Generated } from 'kysely';
import { MemberSettings, type Role } from '../../contract/workspace.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { withdrawInvitations } from '../accounts/links.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { unlink } from '../people/links.ts';
import type { Patch } from '../workspaces/patch.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';
import { revokeApiKeys } from './api-keys.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    members: {
      id: Generated<string>;
      email: string;
      name: string;
      role: Role;
      accountId: string | null;
      enabled: boolean;
      createdAt: Generated<Date>;
    };
  }
}

export interface Member {
  id: string;
  email: string;
  name: string;
  role: Role;
  enabled: boolean;
}

const COLUMNS = ['id', 'email', 'name', 'role', 'enabled'] as const;

export function listMembers(tx: Tx): Promise<Member[]> {
  return tx.selectFrom('members').select(COLUMNS).orderBy('createdAt').orderBy('email').execute();
}

export async function getMember(tx: Tx, id: string): Promise<Member> {
  const member = await tx
    .selectFrom('members')
    .select(COLUMNS)
    .where((row) => row.and({ id, enabled: true }))
    .executeTakeFirst();
  if (!member) throw new Refusal('There is no such member.', 'not-found');
  return member;
}

export async function saveMember(
  tx: Tx,
  actor: Actor,
  email: string,
  patch: Patch<Pick<Member, 'name' | 'role' | 'enabled'>>,
): Promise<Member> {
  await reviseSettings(tx);
  const current = await tx.selectFrom('members').select(COLUMNS).where('email', '=', email).executeTakeFirst();
  const { enabled = current?.enabled ?? true, ...changes } = patch;
  const { name = email, role } = MemberSettings.parse({ name: current?.name, role: current?.role, ...changes, email });
  const member = await (current
    ? tx.updateTable('members').set({ name, role, enabled }).where('id', '=', current.id).returning(COLUMNS)
    : tx.insertInto('members').values({ email, name, role, enabled }).returning(COLUMNS)
  ).executeTakeFirstOrThrow();
  if (current && (current.role !== role || !enabled)) await withdrawInvitations(tx, member.id);
  if (!enabled) await endAccess(tx, actor, member);
  const action = !enabled ? 'member.removed' : current ? 'member.changed' : 'member.added';
  await audit(tx, actor, action, email, { role, enabled });
  tx.signal('members', member.id);
  return member;
}

/** Staff see only their own conversations and unassigned ones, so those of someone who has left go back to everyone. */
async function endAccess(tx: Tx, actor: Actor, member: Member): Promise<void> {
  await revokeApiKeys(tx, actor, member);
  // Whoever gets their number next must not be taken for them.
  for (const kind of ['whatsapp', 'slack'] as const) await unlink(tx, actor, member, kind);
  await tx.updateTable('members').set({ accountId: null }).where('id', '=', member.id).execute();
  await tx.updateTable('conversations').set({ assigneeId: null }).where('assigneeId', '=', member.id).execute();
  tx.signal('conversation');
}
