import type { PlaygroundSettings } from '../../contract/channel.ts';
import type { Practice } from '../../contract/conversation.ts';
import type { Part } from '../../contract/message.ts';
import type { Tx } from '../../platform/database/database.ts';
import { toJson } from '../../platform/database/tables.ts';
import type { Vault } from '../../platform/vault.ts';
import { builtInChannel } from '../channels/built-in.ts';

export interface PracticeRun {
  workspaceId: string;
  conversationId: string;
  personId: string;
  agentId: string;
  channelId: string;
  matterId?: string;
}

export interface NewPractice extends Practice {
  agentId: string;
  imitates: PlaygroundSettings['imitates'];
  name?: string;
  matterId?: string;
}

/** Each run has a person of its own, who has no identity, so it can meet no real record. */
export async function startPractice(tx: Tx, vault: Vault, run: NewPractice): Promise<PracticeRun> {
  const { agentId, imitates, name, matterId, ...practice } = run;
  const channelId = await builtInChannel(tx, vault, { kind: 'playground', imitates });
  const { id: personId } = await tx
    .insertInto('people')
    .values({ name: name ?? null })
    .returning('id')
    .executeTakeFirstOrThrow();
  const { id: conversationId } = await tx
    .insertInto('conversations')
    .values({ personId, agentId, matterId, mode: 'practice', practice: toJson(practice) })
    .returning('id')
    .executeTakeFirstOrThrow();
  return { workspaceId: tx.workspaceId, conversationId, personId, agentId, channelId, matterId };
}

export interface Answer {
  /** What the imitated channel would show. */
  parts: Part[];
  /** Why the turn failed, if it did. */
  error?: string;
}

/** All that has followed from a message, or undefined while some of it is still under way. IDs rise with time. */
export async function answerSince(tx: Tx, run: PracticeRun, messageId: string): Promise<Answer | undefined> {
  const message = await tx.selectFrom('messages').select('unanswered').where('id', '=', messageId).executeTakeFirst();
  if (message?.unanswered === 'waiting') return undefined;
  const deliveries = await tx
    .selectFrom('deliveries')
    .leftJoin('messages', 'messages.id', 'messageId')
    .leftJoin('turns', 'turns.id', 'turnId')
    .select(['part', 'dueAt', 'error'])
    .where('personId', '=', run.personId)
    .where('deliveries.id', '>', messageId)
    .orderBy('deliveries.id')
    .execute();
  if (deliveries.some((delivery) => delivery.dueAt)) return undefined;
  return { parts: deliveries.map((delivery) => delivery.part), error: deliveries.at(-1)?.error ?? undefined };
}
