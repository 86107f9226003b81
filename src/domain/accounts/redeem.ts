import type { Account } from '../../contract/api/accounts.ts';
import type { Offer } from '../../contract/api/links.ts';
import type { SharedTx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { getMember } from '../members/members.ts';
import { joinAccount } from '../members/memberships.ts';
import { refuseIfHasPrivateThings } from '../members/private-things.ts';
import { getWorkspace } from '../workspaces/workspaces.ts';
import { findAccount, getAccount, replacePassword } from './accounts.ts';
import { issueLink, type Link, readLink, spendLink } from './links.ts';

/** Undefined once the server has an owner. */
export async function issueOwnerLink(tx: SharedTx, now: number): Promise<Link | undefined> {
  await tx.lock('server owner');
  return (await findAccount(tx, { ownsServer: true })) ? undefined : issueLink(tx, { kind: 'owner' }, now);
}

export async function issueResetLink(tx: SharedTx, email: string, now: number): Promise<Link> {
  const account = await findAccount(tx, { email });
  if (!account) throw new Refusal(`There is no account for ${email}.`);
  return issueLink(tx, { kind: 'reset', accountId: account.id }, now);
}

export async function describeLink(shared: SharedTx, token: string, now: number): Promise<Offer> {
  const link = await readLink(shared, token, now);
  if (link.kind === 'owner') return { kind: 'owner' };
  if (link.kind === 'reset') return { kind: 'reset', email: (await getAccount(shared, link.accountId)).email };
  const tx = await shared.enter(link.invitedTo);
  const { email, name, role } = await getMember(tx, link.memberId);
  return { kind: 'invitation', workspace: (await getWorkspace(tx)).name, email, name, role };
}

/** Gives the account what the link offers. Holding the link is the only proof: no email is compared. */
export async function redeemLink(shared: SharedTx, token: string, account: Account, now: number) {
  const link = await spendLink(shared, token, now);
  if (link.kind === 'reset') throw new Refusal('This link is for setting a new password.');
  if (link.kind === 'owner') {
    await shared.updateTable('accounts').set({ ownsServer: true }).where('id', '=', account.id).execute();
    return {};
  }
  const tx = await shared.enter(link.invitedTo);
  await joinAccount(tx, link.memberId, account);
  // They may have been put on a matter since the link was made.
  if (!link.fromCommandLine) await refuseIfHasPrivateThings(tx, await getMember(tx, link.memberId));
  return { slug: (await getWorkspace(tx)).slug };
}

export async function resetPassword(tx: SharedTx, token: string, passwordHash: string, now: number): Promise<Account> {
  const link = await spendLink(tx, token, now);
  if (link.kind !== 'reset') throw new Refusal('This link is not for setting a new password.');
  await replacePassword(tx, link.accountId, passwordHash);
  return getAccount(tx, link.accountId);
}
