import { sql } from 'kysely';
import type { PlaygroundSettings } from '../../contract/channel.ts';
import type { Practice } from '../../contract/conversation.ts';
import type { Part } from '../../contract/message.ts';
import type { Trace } from '../../contract/trace.ts';
import { SECOND } from '../../platform/clock.ts';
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
  /** A link to the app crossed in place of the reply. */
  teaser: boolean;
  /** The IDs of the documents behind the reply. */
  sources: string[];
  /** Left out when the agent was not asked. */
  trace?: Omit<Trace, 'prompt'>;
  /** People hold the conversation now. */
  handedOff: boolean;
  /** Why the turn failed, if it did. */
  error?: string;
}

/** All that has followed from a message, or undefined while some of it is still under way. IDs rise with time. */
export async function answerSince(tx: Tx, run: PracticeRun, messageId: string): Promise<Answer | undefined> {
  const message = await tx
    .selectFrom('messages')
    .innerJoin('conversations', 'conversations.id', 'conversationId')
    .select(['unanswered', 'handoffAt'])
    .where('messages.id', '=', messageId)
    .executeTakeFirst();
  if (message?.unanswered === 'waiting') return undefined;
  const deliveries = await tx
    .selectFrom('deliveries')
    .leftJoin('messages', 'messages.id', 'messageId')
    .leftJoin('turns', 'turns.id', 'turnId')
    .select(['part', 'kind', 'dueAt', 'sources', 'trace', 'error'])
    .where('personId', '=', run.personId)
    .where('deliveries.id', '>', messageId)
    .orderBy('deliveries.id')
    .execute();
  if (deliveries.some((delivery) => delivery.dueAt)) return undefined;
  const last = deliveries.at(-1);
  return {
    parts: deliveries.map((delivery) => delivery.part),
    teaser: last?.kind === 'teaser',
    sources: last?.sources ?? [],
    trace: last?.trace ?? undefined,
    handedOff: Boolean(message?.handoffAt),
    error: last?.error ?? undefined,
  };
}

/** Lets time pass for this run alone, by moving all that has happened in it into the past. */
export async function agePractice(tx: Tx, { conversationId }: PracticeRun, ms: number): Promise<void> {
  const earlier = (column: string) => sql<Date>`${sql.ref(column)} - make_interval(secs => ${ms / SECOND})`;
  await tx
    .updateTable('conversations')
    .set({ handoffAt: earlier('handoffAt'), heldAt: earlier('heldAt') })
    .where('id', '=', conversationId)
    .execute();
  await tx
    .updateTable('messages')
    .set({ at: earlier('at'), receivedAt: earlier('receivedAt') })
    .where('conversationId', '=', conversationId)
    .execute();
  await tx
    .updateTable('openCalls')
    .set({ at: earlier('at') })
    .where('conversationId', '=', conversationId)
    .execute();
}

/** Its conversation goes with its person. What it cost stays counted. */
export async function discardPractice(tx: Tx, { personId }: PracticeRun): Promise<void> {
  await tx.deleteFrom('people').where('id', '=', personId).execute();
}
