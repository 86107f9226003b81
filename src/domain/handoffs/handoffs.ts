import { type Selectable, sql } from 'kysely';
import { MINUTE } from '../../platform/clock.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Tables } from '../../platform/database/tables.ts';
import { Refusal } from '../../platform/errors.ts';
import { resolveAlert } from '../alerts/alerts.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { cancelProposals, closeCalls } from '../tools/calls.ts';

export type Conversation = Selectable<Tables['conversations']>;

/** Whatever changes who holds a conversation locks it first, so that turns and other members wait or lose. */
export async function lockConversation(tx: Tx, id: string): Promise<Conversation> {
  const conversation = await tx
    .selectFrom('conversations')
    .selectAll()
    .where('id', '=', id)
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!conversation || conversation.mode === 'member') throw new Refusal('There is no such conversation.', 'not-found');
  return conversation;
}

/** Every change here outdates a draft in flight. */
async function change(tx: Tx, { id }: Conversation, fields: Partial<Conversation>): Promise<void> {
  const { practice: _, ...changes } = fields;
  await tx
    .updateTable('conversations')
    .set({ ...changes, revision: sql`revision + 1` })
    .where('id', '=', id)
    .execute();
  tx.signal('conversation', id);
}

export interface Takeover {
  reason: string;
  /** Undefined leaves it with whoever has it. */
  assigneeId?: string | null;
  /** When people are reminded, if nobody has written by then. */
  remindAt?: number;
}

/** From here on the agent is silent. */
export async function handToPeople(tx: Tx, actor: Actor, conversation: Conversation, takeover: Takeover, now: number) {
  const { reason, assigneeId, remindAt } = takeover;
  if (conversation.handoffAt) return change(tx, conversation, { assigneeId });
  const handoffDueAt = remindAt ? new Date(remindAt) : null;
  await change(tx, conversation, { assigneeId, handoffAt: new Date(now), handoffReason: reason, handoffDueAt });
  await cancelProposals(tx, conversation.id);
  if (conversation.mode === 'customer') await audit(tx, actor, 'handoff.started', conversation.id);
}

/** A person has written: that answers what came before it, and starts the quiet time anew. */
export async function noteStaffReply(
  tx: Tx,
  conversation: Conversation,
  quietMinutes: number,
  now: number,
  wroteAt = now,
) {
  const at = new Date(now);
  const handoffDueAt = new Date(now + quietMinutes * MINUTE);
  await change(tx, conversation, {
    staffAt: at,
    activeAt: at,
    readAt: new Date(wroteAt),
    attention: null,
    handoffDueAt,
  });
  await tx
    .updateTable('conversations')
    .set({ messageCount: sql`message_count + 1` })
    .where('id', '=', conversation.id)
    .execute();
  await markUnanswered(tx, conversation, null, wroteAt);
  await closeCalls(tx, conversation.id);
  await resolveAlert(tx, 'handoff', conversation.id);
}

export const QUIET_TIME: Actor = 'quiet time';

/** With `answer`, the agent takes up what is unanswered; otherwise that counts as dealt with. */
export async function handToAgent(tx: Tx, actor: Actor, conversation: Conversation, answer: boolean, now: number) {
  const handedBackAt = conversation.handoffAt ? new Date(now) : undefined;
  const over = { handoffAt: null, handoffReason: null, handoffDueAt: null, assigneeId: null };
  // Only a person can say that what needed attention has had it.
  await change(tx, conversation, { ...over, handedBackAt, attention: actor === QUIET_TIME ? undefined : null });
  if (!answer) await closeCalls(tx, conversation.id);
  await markUnanswered(tx, conversation, answer ? 'waiting' : null);
  await resolveAlert(tx, 'handoff', conversation.id);
  await resolveAlert(tx, 'loop', conversation.id);
  if (conversation.mode === 'customer') {
    await audit(tx, actor, answer ? 'handoff.ended' : 'conversation.resolved', conversation.id);
  }
}

export async function remindAgainAt(tx: Tx, conversation: Conversation, at: number): Promise<void> {
  await change(tx, conversation, { handoffDueAt: new Date(at) });
}

export async function noteHoldingReply(tx: Tx, conversationId: string, now: number): Promise<void> {
  await tx
    .updateTable('conversations')
    .set({ heldAt: new Date(now) })
    .where('id', '=', conversationId)
    .execute();
}

export const hasStaffWritten = ({ handoffAt, staffAt }: Conversation): boolean =>
  Boolean(handoffAt && staffAt && staffAt >= handoffAt);

async function markUnanswered(tx: Tx, { id }: Conversation, unanswered: 'waiting' | null, until?: number) {
  await tx
    .updateTable('messages')
    .set({ unanswered })
    .where('conversationId', '=', id)
    .where('unanswered', 'in', ['waiting', 'kept'])
    .$if(until !== undefined, (messages) => messages.where('at', '<=', new Date(until as number)))
    .execute();
}

/** Where the person last wrote from. */
export function latestRecipient(tx: Tx, { id, personId }: Conversation) {
  const lastMessage = tx
    .selectFrom('messages')
    .select('channelId')
    .where((message) => message.and({ conversationId: id, author: 'person' }))
    .orderBy('at', 'desc')
    .limit(1);
  return tx
    .selectFrom('recipients')
    .select(['channelId', 'heardAt'])
    .where('personId', '=', personId)
    .where('channelId', '=', lastMessage)
    .executeTakeFirst();
}

const BRIEFED_MESSAGES = 6;

/** What a person who takes over is told first. Undefined once the handoff is over, or the customer erased. */
export async function briefing(tx: Tx, id: string) {
  const handoff = await tx
    .selectFrom('conversations as c')
    .innerJoin('people', 'people.id', 'c.personId')
    .select(['people.name', 'c.handoffReason as reason', 'c.assigneeId'])
    .where('c.id', '=', id)
    .where('c.handoffAt', 'is not', null)
    .executeTakeFirst();
  if (!handoff) return undefined;
  const recent = await tx
    .selectFrom('messages')
    .select(['author', 'text', 'sources'])
    .where((message) => message.and({ conversationId: id, undelivered: false }))
    .orderBy('at', 'desc')
    .orderBy('id', 'desc')
    .limit(BRIEFED_MESSAGES)
    .execute();
  return { ...handoff, name: handoff.name ?? 'A customer', recent: recent.reverse() };
}
