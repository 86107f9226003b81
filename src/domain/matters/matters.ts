import { type Generated, sql } from 'kysely';
import type { MatterSettings } from '../../contract/matter.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { listMembers } from '../members/members.ts';
import type { Patch } from '../workspaces/patch.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';

export interface Matter {
  id: string;
  key: string;
  name: string;
  restricted: boolean;
  enabled: boolean;
  memberIds: string[];
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    matters: Omit<Matter, 'id' | 'memberIds'> & { id: Generated<string>; createdAt: Generated<Date> };
    matterMembers: { matterId: string; memberId: string };
  }
}

const selectMatters = (tx: Tx) =>
  tx
    .selectFrom('matters')
    .select(['id', 'key', 'name', 'restricted', 'enabled'])
    .select(
      sql<string[]>`array(select member_id::text from matter_members where matter_id = matters.id)`.as('memberIds'),
    );

/** Whoever may read them: narrow it with `mattersOf` before showing any. */
export function listMatters(tx: Tx): Promise<Matter[]> {
  return selectMatters(tx).orderBy('key').execute();
}

/** The one rule of who is in a matter. No role grants it. */
export function mattersOf(matters: Iterable<Matter>, memberId: string): Matter[] {
  return [...matters].filter(({ enabled, memberIds }) => enabled && memberIds.includes(memberId));
}

/** The same rule in SQL, for a column that holds a matter's ID or null. */
export function isOpenTo(memberId: string, column: string) {
  return sql<boolean>`(${sql.ref(column)} is null or ${sql.ref(column)} in (
    select id from matters join matter_members on matter_id = id where enabled and member_id = ${memberId}))`;
}

/** A matter that the member is not in is as missing as one that never was. */
export function ownMatter(matters: Iterable<Matter>, memberId: string, key: string): Matter {
  const matter = mattersOf(matters, memberId).find((each) => each.key === key);
  if (!matter) throw new Refusal('There is no such matter.', 'not-found');
  return matter;
}

/** The log names a matter only by its key, as those outside it read the log too. */
export async function saveMatter(
  tx: Tx,
  actor: Actor,
  key: string,
  patch: Patch<Omit<MatterSettings, 'key'> & { enabled: boolean }>,
): Promise<void> {
  await reviseSettings(tx);
  const current = await selectMatters(tx).where('key', '=', key).executeTakeFirst();
  const { name = key, restricted = false, enabled = true } = { ...current, ...patch };
  const row = { name, restricted, enabled };
  const { id } = await tx
    .insertInto('matters')
    .values({ key, ...row })
    .onConflict((conflict) => conflict.constraint('matters_workspace_id_key_key').doUpdateSet(row))
    .returning('id')
    .executeTakeFirstOrThrow();
  await audit(tx, actor, current ? 'matter.changed' : 'matter.added', key, { restricted, enabled });
  if (patch.members) await setMembers(tx, actor, { id, key, memberIds: current?.memberIds ?? [] }, patch.members);
}

async function setMembers(tx: Tx, actor: Actor, matter: Pick<Matter, 'id' | 'key' | 'memberIds'>, emails: string[]) {
  const members = await listMembers(tx);
  const stranger = emails.find((email) => !members.some((member) => member.email === email));
  if (stranger) throw new Refusal(`${stranger} is not a member of this workspace.`);
  for (const { id: memberId, email } of members) {
    const row = { matterId: matter.id, memberId };
    const wanted = emails.includes(email);
    if (wanted === matter.memberIds.includes(memberId)) continue;
    if (wanted) {
      await tx.insertInto('matterMembers').values(row).execute();
    } else {
      await tx
        .deleteFrom('matterMembers')
        .where((membership) => membership.and(row))
        .execute();
    }
    await audit(tx, actor, wanted ? 'matter.granted' : 'matter.revoked', matter.key, { member: email });
    tx.signal('members', memberId);
  }
}
