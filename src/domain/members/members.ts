import type { Generated } from 'kysely';
import { MemberSettings, type Role } from '../../contract/workspace.ts';
import type { Tx } from '../../platform/database/database.ts';
import { type Actor, audit } from '../audit/audit.ts';
import type { Patch } from '../workspaces/patch.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';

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
  await audit(tx, actor, current ? 'member.changed' : 'member.added', email, { role, enabled });
  tx.signal('members', member.id);
  return member;
}
