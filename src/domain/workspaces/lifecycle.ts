import type { Account } from '../../contract/api/accounts.ts';
import type { WorkspaceFile } from '../../contract/workspace-file.ts';
import type { SharedTx, Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Vault } from '../../platform/vault.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { saveMember } from '../members/members.ts';
import { joinAccount } from '../members/memberships.ts';
import { applyWorkspaceFile } from './apply.ts';
import { findWorkspaceId } from './directory.ts';
import { getWorkspace, reviseSettings } from './workspaces.ts';

export async function enterWorkspace(shared: SharedTx, slug: string): Promise<Tx> {
  const id = await findWorkspaceId(shared, 'slug', slug);
  if (!id) throw new Refusal('There is no such workspace.', 'not-found');
  return shared.enter(id);
}

/** Makes a new workspace that holds what the file says, with this account as its owner. */
export async function createWorkspace(
  shared: SharedTx,
  vault: Vault,
  owner: Account,
  file: WorkspaceFile,
): Promise<Tx> {
  await shared.lock(`workspace ${file.slug}`);
  if (await findWorkspaceId(shared, 'slug', file.slug)) {
    throw new Refusal(`Another workspace has the short name "${file.slug}". Choose a different one.`, 'conflict');
  }
  const tx = await shared.enter((await applyWorkspaceFile(shared, vault, owner.email, file)).workspaceId);
  // No file stands behind this workspace, so one that is applied later must switch nothing off.
  await tx.updateTable('workspaces').set({ applied: '{}' }).execute();
  const member = await saveMember(tx, owner.email, owner.email, { name: owner.name, role: 'owner' });
  await joinAccount(tx, member.id, owner);
  return tx;
}

/** While it is suspended, its members are locked out and its agents are silent. Messages are still kept. */
export async function suspendWorkspace(tx: Tx, actor: Actor, suspended: boolean): Promise<void> {
  await reviseSettings(tx);
  await tx.updateTable('workspaces').set({ suspended }).execute();
  await audit(tx, actor, suspended ? 'workspace.suspended' : 'workspace.resumed', (await getWorkspace(tx)).slug);
}

export async function deleteWorkspace(tx: Tx): Promise<void> {
  await tx.deleteFrom('workspaces').where('id', '=', tx.workspaceId).execute();
  tx.signal('settings');
}
