import { MAX_MATTERS, type MatterSettings } from '../../contract/matter.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { getMember, listMembers, type Member } from '../members/members.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';
import { listMatters, type Matter, ownMatter, saveMatter } from './matters.ts';

export async function openMatter(tx: Tx, by: Member, { key, ...settings }: Omit<MatterSettings, 'members'>) {
  await reviseSettings(tx);
  const matters = await listMatters(tx);
  if (matters.some((matter) => matter.key === key)) throw new Refusal(`The key "${key}" is taken.`, 'conflict');
  if (matters.length >= MAX_MATTERS) {
    throw new Refusal(`A workspace holds up to ${MAX_MATTERS.toLocaleString('en')} matters.`);
  }
  await saveMatter(tx, by.email, key, { ...settings, members: [by.email] });
}

export async function changeMatter(tx: Tx, by: Member, key: string, patch: { name?: string; restricted?: boolean }) {
  await matterToChange(tx, by, key);
  await saveMatter(tx, by.email, key, patch);
}

export async function setMembership(tx: Tx, by: Member, key: string, memberId: string, isIn: boolean): Promise<void> {
  const { memberIds } = await matterToChange(tx, by, key);
  const member = await getMember(tx, memberId);
  const others = (await listMembers(tx)).filter(({ id }) => id !== member.id && memberIds.includes(id));
  const members = isIn ? [...others, member] : others;
  if (!members.some(({ enabled }) => enabled)) {
    throw new Refusal('A matter needs a member, or nobody could open it. Add another first.', 'conflict');
  }
  await saveMatter(tx, by.email, key, { members: members.map(({ email }) => email) });
}

/** Other changes wait for this transaction, so someone who has just been taken off it cannot get back in. */
async function matterToChange(tx: Tx, by: Member, key: string): Promise<Matter> {
  await reviseSettings(tx);
  return ownMatter(await listMatters(tx), by.id, key);
}
