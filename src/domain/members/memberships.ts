import { sql } from 'kysely';
import type { Account, Membership } from '../../contract/api/accounts.ts';
import type { Database, Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { audit } from '../audit/audit.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';
import { getMember, type Member } from './members.ts';

/** A member who has access, with the state of their workspace. */
export interface Standing extends Omit<Member, 'enabled'> {
  workspaceId: string;
  revision: number;
  suspended: boolean;
}

export async function findMembership(
  db: Database,
  slug: string,
  { keyHash, accountId }: { keyHash?: string; accountId?: string },
): Promise<Standing | undefined> {
  const found = sql<Standing>`select * from find_membership(${slug}, ${keyHash ?? null}, ${accountId ?? null})`;
  return (await found.execute(db.shared)).rows[0];
}

export async function membershipsOf(db: Database, accountId: string): Promise<Membership[]> {
  return (await sql<Membership>`select * from memberships_of(${accountId})`.execute(db.shared)).rows;
}

export async function joinAccount(tx: Tx, memberId: string, account: Account): Promise<void> {
  await reviseSettings(tx);
  if (await tx.selectFrom('members').select('id').where('accountId', '=', account.id).executeTakeFirst()) {
    throw new Refusal('This account is a member of the workspace already. The link is for someone else.', 'conflict');
  }
  const member = await getMember(tx, memberId);
  const name = member.name === member.email ? account.name : member.name;
  await tx.updateTable('members').set({ accountId: account.id, name }).where('id', '=', memberId).execute();
  await audit(tx, account.email, 'member.joined', member.email, { role: member.role });
  tx.signal('members', memberId);
}
