import { type Generated, sql } from 'kysely';
import type { EventType } from '../../contract/lead.ts';
import type { Tx } from '../../platform/database/database.ts';
import { step } from '../../platform/database/step.ts';
import { type Json, toJson } from '../../platform/database/tables.ts';
import { newId } from '../../platform/ids.ts';
import type { Queue } from '../../platform/queue.ts';
import type { Job } from '../../platform/worker.ts';
import type { SealedWebhook } from './webhooks.ts';

/** Events with one `id`, or else one `conversationId`, arrive in order. */
type EventData = { id?: string; conversationId: string } & Record<string, unknown>;

declare module '../../platform/database/tables.ts' {
  interface Tables {
    events: {
      id: string;
      webhookId: string | null;
      subject: string;
      type: EventType;
      data: Json<EventData>;
      at: Generated<Date>;
      tries: Generated<number>;
      dueAt: Generated<Date>;
      wokenAt: Date | null;
    };
  }
}

/** Tells each webhook that listens for this type, if the transaction commits. */
export async function emitEvent(tx: Tx, queue: Queue, type: EventType, data: EventData): Promise<void> {
  const webhooks = await tx.selectFrom('webhooks').select(['id', 'settings']).where('enabled', '=', true).execute();
  for (const { id, settings } of webhooks) {
    if (settings.events.includes(type)) await addEvent(tx, queue, id, type, data);
  }
}

/** With no webhook, it is for the recruiter's mailbox. */
export async function addEvent(tx: Tx, queue: Queue, webhookId: string | null, type: EventType, data: EventData) {
  const id = newId();
  const subject = data.id ?? data.conversationId;
  // One that may have to wait behind another is left for the rounds to wake again.
  const wokenAt = sql<Date | null>`case when not exists (select from events where subject = ${subject}) then now() end`;
  await tx
    .insertInto('events')
    .values({ id, webhookId, type, subject, data: toJson(data), wokenAt })
    .execute();
  await queue.add(tx, 'event', [{ workspaceId: tx.workspaceId, id }]);
}

export interface DueEvent {
  id: string;
  type: EventType;
  data: EventData;
  at: number;
  tries: number;
  webhook: SealedWebhook | null;
}

/** The event, if it is due and none about the same subject is before it. */
export const findDueEvent = step<Job & { now: number }, DueEvent | null>('find_due_event');

/** Gives the IDs of those that waited behind it. If no job is made for them, the rounds make one. */
export const dropEvent = step<Job, string[]>('drop_event');

export async function postponeEvent(tx: Tx, { id, tries }: DueEvent, dueAt: Date): Promise<void> {
  await tx
    .updateTable('events')
    .set({ dueAt, tries: tries + 1, wokenAt: null })
    .where('id', '=', id)
    .execute();
}
