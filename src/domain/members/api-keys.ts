import type { Generated } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { hashToken, newToken } from '../../platform/vault.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { findWorkspaceId, setEntries } from '../workspaces/directory.ts';
import type { Member } from './members.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    apiKeys: {
      id: Generated<string>;
      memberId: string;
      name: string;
      hash: string;
      fromFile: Generated<boolean>;
      createdAt: Generated<Date>;
    };
  }
}

const MOST_KEYS = 20;

export function listApiKeys(tx: Tx, member: Member): Promise<{ id: string; name: string; createdAt: Date }[]> {
  const keys = tx.selectFrom('apiKeys').select(['id', 'name', 'createdAt']);
  return keys.where('memberId', '=', member.id).orderBy('createdAt').execute();
}

/** Only its hash is kept, so this is the one time that the key can be read. */
export async function createApiKey(tx: Tx, member: Member, name: string): Promise<{ id: string; key: string }> {
  if ((await listApiKeys(tx, member)).length >= MOST_KEYS) {
    throw new Refusal(`You have ${MOST_KEYS} API keys already. Revoke one first.`, 'conflict');
  }
  const key = `foyer_${newToken()}`;
  return { id: await addKey(tx, member.email, member, { name, hash: hashToken(key) }), key };
}

export async function revokeApiKey(tx: Tx, member: Member, id: string): Promise<void> {
  const revoked = await revokeApiKeys(tx, member.email, member, { id });
  if (revoked === 0) throw new Refusal('You have no such API key.', 'not-found');
}

/** Returns how many there were. */
export async function revokeApiKeys(
  tx: Tx,
  actor: Actor,
  member: Member,
  only: { id?: string; fromFile?: true } = {},
): Promise<number> {
  const revoked = await tx
    .deleteFrom('apiKeys')
    .where((row) => row.and({ memberId: member.id, ...only }))
    .returning('name')
    .execute();
  for (const { name } of revoked) await audit(tx, actor, 'api-key.revoked', member.email, { name });
  if (revoked.length > 0) await listHashes(tx);
  return revoked.length;
}

/** Replaces the key that the workspace file gave this member. An empty one only revokes it. */
export async function setFileApiKey(tx: Tx, actor: Actor, member: Member, key: string): Promise<void> {
  await revokeApiKeys(tx, actor, member, { fromFile: true });
  if (!key) return;
  const hash = hashToken(key);
  if (await findWorkspaceId(tx, 'api-key', hash)) {
    throw new Refusal(
      `The apiKey of ${member.email} is in use already. A key belongs to one membership: make another.`,
    );
  }
  await addKey(tx, actor, member, { name: 'Workspace file', hash, fromFile: true });
}

async function addKey(tx: Tx, actor: Actor, member: Member, key: { name: string; hash: string; fromFile?: true }) {
  const { id } = await tx
    .insertInto('apiKeys')
    .values({ memberId: member.id, ...key })
    .returning('id')
    .executeTakeFirstOrThrow();
  await listHashes(tx);
  await audit(tx, actor, 'api-key.added', member.email, { name: key.name });
  return id;
}

async function listHashes(tx: Tx): Promise<void> {
  await tx.lock(`directory ${tx.workspaceId}`);
  const hashes = (await tx.selectFrom('apiKeys').select('hash').execute()).map((key) => key.hash);
  await setEntries(tx, 'api-key', hashes);
  tx.signal('members');
}
