import { sql } from 'kysely';
import { isAtLeast } from '../../contract/api/endpoint.ts';
import type { Role } from '../../contract/workspace.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';
import { listMembers, type Member, saveMember } from './members.ts';

/** The member who makes a change. */
type Manager = Pick<Member, 'email' | 'role'>;

export function listRoster(tx: Tx, afterEmail: string, limit: number) {
  return tx
    .selectFrom('members')
    .select(['id', 'email', 'name', 'role', 'createdAt', sql<boolean>`account_id is not null`.as('joined')])
    .where('enabled', '=', true)
    .where('email', '>', afterEmail)
    .orderBy('email')
    .limit(limit)
    .execute();
}

export async function changeMember(tx: Tx, by: Manager, id: string, patch: { name?: string; role?: Role }) {
  const member = await managedMember(tx, by, id);
  if (patch.role) mayManage(by, patch.role);
  await saveMember(tx, by.email, member.email, patch);
}

export async function removeMember(tx: Tx, by: Manager, id: string): Promise<void> {
  const member = await managedMember(tx, by, id);
  await saveMember(tx, by.email, member.email, { enabled: false });
}

async function managedMember(tx: Tx, by: Manager, id: string): Promise<Member> {
  await reviseSettings(tx);
  const member = (await listMembers(tx)).find((each) => each.id === id && each.enabled);
  if (!member) throw new Refusal('There is no such member.', 'not-found');
  mayManage(by, member.role);
  return member;
}

function mayManage(by: Manager, role: Role): void {
  if (!isAtLeast(by.role, role)) throw new Refusal('Only an owner can make, change or remove an owner.', 'forbidden');
}
