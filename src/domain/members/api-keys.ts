import type { Generated } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { hashToken } from '../../platform/vault.ts';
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

/** Replaces the key that the workspace file gave this member. An empty one only revokes it. */
export async function setFileApiKey(tx: Tx, actor: Actor, member: Member, key: string): Promise<void> {
  const revoked = await tx
    .deleteFrom('apiKeys')
    .where((row) => row.and({ memberId: member.id, fromFile: true }))
    .returning('id')
    .execute();
  if (revoked.length > 0) await audit(tx, actor, 'api-key.revoked', member.email);
  await listHashes(tx);
  if (!key) return;

  const hash = hashToken(key);
  if (await findWorkspaceId(tx, 'api-key', hash)) {
    throw new Refusal(
      `The apiKey of ${member.email} is in use already. A key belongs to one membership: make another.`,
    );
  }
  await tx
    .insertInto('apiKeys')
    .values({ memberId: member.id, name: 'Workspace file', hash, fromFile: true })
    .execute();
  await listHashes(tx);
  await audit(tx, actor, 'api-key.added', member.email);
}

async function listHashes(tx: Tx): Promise<void> {
  await tx.lock(`directory ${tx.workspaceId}`);
  const keys = await tx.selectFrom('apiKeys').select('hash').execute();
  await setEntries(
    tx,
    'api-key',
    keys.map((key) => key.hash),
  );
}
