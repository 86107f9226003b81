import { sql } from 'kysely';
import type { Membership } from '../../contract/api/accounts.ts';
import type { Database, Tx } from '../../platform/database/database.ts';
import type { Member } from './members.ts';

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

export async function joinAccount(tx: Tx, memberId: string, accountId: string): Promise<void> {
  await tx.updateTable('members').set({ accountId }).where('id', '=', memberId).execute();
  tx.signal('members', memberId);
}
