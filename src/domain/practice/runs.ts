import { sql } from 'kysely';
import { RunOptions } from '../../contract/api/playground.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Vault } from '../../platform/vault.ts';
import { type PracticeRun, startPractice } from '../conversations/practice.ts';
import { isOpenTo } from '../matters/matters.ts';
import type { Member } from '../members/members.ts';

/** A member's own run in the playground. */
export interface OwnRun extends PracticeRun {
  options: RunOptions;
  messageCount: number;
  handedOff: boolean;
}

export async function startRun(
  tx: Tx,
  vault: Vault,
  member: Member,
  agentId: string,
  { matter, ...options }: RunOptions,
  matterId: string | undefined,
): Promise<string> {
  const name = options.as === 'member' ? member.name : undefined;
  const run = await startPractice(tx, vault, { ...options, agentId, matterId, name, by: member.id });
  // This is what ties the run to its channel before anything is said.
  const never = new Date(0);
  await tx
    .insertInto('recipients')
    .values({ personId: run.personId, channelId: run.channelId, address: '{}', addressAt: never, heardAt: never })
    .execute();
  return run.conversationId;
}

export async function ownRun(tx: Tx, member: Member, agentKey: string, conversationId: string): Promise<OwnRun> {
  const row = await tx
    .selectFrom('conversations as run')
    .innerJoin('agents', 'agents.id', 'run.agentId')
    .innerJoin('recipients', 'recipients.personId', 'run.personId')
    .innerJoin('channels', 'channels.id', 'recipients.channelId')
    .leftJoin('matters', 'matters.id', 'run.matterId')
    .select(['run.matterId', 'matters.key as matter'])
    .select(['run.personId', 'run.agentId', 'channelId', 'practice', 'messageCount', 'handoffAt'])
    .select(sql<string>`channels.settings ->> 'imitates'`.as('imitates'))
    .where('run.id', '=', conversationId)
    .where('agents.key', '=', agentKey)
    .where(sql`practice ->> 'by'`, '=', member.id)
    .where(isOpenTo(member.id, 'run.matterId'))
    .executeTakeFirst();
  if (!row) throw new Refusal("There is no such practice run, or it is another member's.", 'not-found');
  const { practice, imitates, handoffAt, matter, matterId, ...run } = row;
  const options = RunOptions.parse({
    as: practice?.as,
    version: practice?.version,
    imitates,
    matter: matter ?? undefined,
  });
  return {
    ...run,
    matterId: matterId ?? undefined,
    workspaceId: tx.workspaceId,
    conversationId,
    options,
    handedOff: handoffAt !== null,
  };
}
