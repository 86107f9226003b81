import type { Run } from '../../contract/api/playground.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { OwnRun } from './runs.ts';

/** What the person's phone would hold: their own messages, and the parts that crossed the channel. */
export async function screenOf(tx: Tx, run: OwnRun) {
  // Read first, so that a run is never idle with its reply missing.
  const said = await tx
    .selectFrom('messages')
    .select(['id', 'at', 'text', 'content', 'unanswered'])
    .where('conversationId', '=', run.conversationId)
    .where('author', '=', 'person')
    .execute();
  const delivered = await tx
    .selectFrom('deliveries')
    .leftJoin('messages', 'messages.id', 'messageId')
    .select(['deliveries.id', 'createdAt as at', 'part', 'turnId'])
    .where('personId', '=', run.personId)
    .where('state', 'not in', ['failed', 'cancelled'])
    .execute();

  // IDs rise with time.
  const bubbles = [
    ...said.map(({ content, ...row }) => ({ ...row, from: 'person' as const, attachments: content.attachments ?? [] })),
    ...delivered.map((row) => ({ ...row, from: 'agent' as const })),
  ].sort((one, other) => (one.id < other.id ? -1 : 1));
  const working = said.some(({ unanswered }) => unanswered === 'waiting') ? 'answering' : 'idle';
  const state: Run['state'] = run.handedOff ? 'handed-off' : working;
  return { id: run.conversationId, ...run.options, state, bubbles };
}
