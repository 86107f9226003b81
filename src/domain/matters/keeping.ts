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

export async function closeMatter(tx: Tx, by: Member, key: string): Promise<void> {
  await matterToChange(tx, by, key);
  await saveMatter(tx, by.email, key, { enabled: false });
}

export async function reopenMatter(tx: Tx, by: Member, key: string): Promise<void> {
  await reviseSettings(tx);
  const isTheirs = (await closedMattersOf(tx, by)).some((matter) => matter.key === key);
  if (!isTheirs) throw new Refusal('There is no such matter.', 'not-found');
  await saveMatter(tx, by.email, key, { enabled: true });
}

export async function closedMattersOf(tx: Tx, { id }: Member): Promise<Matter[]> {
  return (await listMatters(tx)).filter(({ enabled, memberIds }) => !enabled && memberIds.includes(id));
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
