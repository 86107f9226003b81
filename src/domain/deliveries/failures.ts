import { type Selectable, sql } from 'kysely';
import type { SendFailure } from '../../connectors/channel.ts';
import { MINUTE, SECOND } from '../../platform/clock.ts';
import type { Tx } from '../../platform/database/database.ts';
import { type Tables, toJson } from '../../platform/database/tables.ts';
import { raiseAlert } from '../alerts/alerts.ts';
import { limitChannel, pauseChannel } from '../channels/pause.ts';
import { flagConversation } from '../conversations/attention.ts';
import { setOptedOut } from '../people/recipients.ts';
import { forgetTemplates } from '../templates/templates.ts';

/** How long a send of unknown outcome waits for a status that shows it went out. */
export const DOUBT_MS = 10 * SECOND;
const MOST_TRIES = 12;

type Delivery = Selectable<Tables['deliveries']>;

export interface FailedSend {
  channel: { id: string; key: string };
  failure: SendFailure;
  deliveryId?: string;
  /** Known when the failure came as a status, after the channel had accepted the send. */
  externalId?: string;
  /** Known when it came as the answer to this try. */
  tries?: number;
}

/** Decides a failed send's next move, however the failure came. Returns whom it was for, if the send was ours. */
export async function recordFailure(tx: Tx, failed: FailedSend, now: number): Promise<string | undefined> {
  const { channel, failure, deliveryId, externalId } = failed;
  const delivery = await tx
    .selectFrom('deliveries')
    .selectAll()
    .where((row) => row.and({ channelId: channel.id, ...(deliveryId ? { id: deliveryId } : { externalId }) }))
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!delivery || isOutdated(delivery, failed)) return delivery?.personId;

  const retry = nextTry(delivery, failed);
  await tx
    .updateTable('deliveries')
    .set({
      state: retry?.state ?? 'failed',
      dueAt: retry ? new Date(now + retry.afterMs) : null,
      failure: toJson(failure),
      failedIds: externalId ? [...delivery.failedIds, externalId] : undefined,
      billedAs: null,
      // Waiting for the operator uses up no tries.
      tries: failure.kind === 'channel-stopped' ? sql`tries - 1` : undefined,
    })
    .where('id', '=', delivery.id)
    .execute();

  if (failure.kind === 'channel-stopped') await pauseChannel(tx, channel, failure.reason, Boolean(externalId), now);
  if (failure.kind === 'opted-out') await setOptedOut(tx, delivery.personId, true, now);
  if (failure.kind === 'account-limited') await limitChannel(tx, channel, failure.reason);
  if (failure.kind === 'permanent' && delivery.part.kind === 'template') await forgetTemplates(tx, channel.id);
  if (!retry) await giveUp(tx, delivery, failed);
  if (delivery.conversationId) tx.signal('conversation', delivery.conversationId);
  return delivery.personId;
}

function isOutdated(delivery: Delivery, { externalId, tries }: FailedSend): boolean {
  if (!externalId) return delivery.state !== 'sending' || delivery.tries !== tries;
  const otherTryStands = ['accepted', 'sent'].includes(delivery.state) && delivery.externalId !== externalId;
  const ended = ['delivered', 'read', 'cancelled'].includes(delivery.state);
  return ended || otherTryStands || delivery.failedIds.includes(externalId);
}

function nextTry({ kind, tries }: Delivery, { failure, externalId }: FailedSend) {
  if (kind === 'nudge') return undefined;
  const backOff = (base: number) => {
    const ownMs = Math.min(base ** (tries - 1) * SECOND, 5 * MINUTE) * (1 + Math.random() / 4);
    const afterMs = Math.max(ownMs, failure.retryAfterMs ?? 0);
    return tries < MOST_TRIES ? ({ state: 'queued', afterMs } as const) : undefined;
  };
  switch (failure.kind) {
    case 'channel-stopped':
      return { state: 'queued', afterMs: 0 } as const;
    case 'person-throttled':
      return backOff(4);
    case 'channel-throttled':
    case 'temporary':
      return backOff(2);
    case 'unknown':
      // A status that says "failed" leaves no doubt, whatever the cause.
      return externalId ? (tries <= 3 ? backOff(2) : undefined) : ({ state: 'unknown', afterMs: DOUBT_MS } as const);
    default:
      return undefined;
  }
}

async function giveUp(tx: Tx, delivery: Delivery, { channel, failure }: FailedSend): Promise<void> {
  await cancelMessage(tx, delivery);
  if (delivery.conversationId && delivery.kind !== 'nudge') {
    await flagConversation(tx, delivery.conversationId, 'send-failed');
  }
  const text = `A message on "${channel.key}" was not delivered. ${failure.reason}`;
  await raiseAlert(tx, { kind: 'send-failed', subject: `${channel.key} ${failure.code ?? failure.kind}`, text });
}

/** Drops a claimed delivery that may no longer be sent. With `reopen`, what it answered is unanswered again. */
export async function cancelDelivery(tx: Tx, id: string, reopen: boolean): Promise<void> {
  const delivery = await tx
    .updateTable('deliveries')
    .set({ state: 'cancelled', dueAt: null })
    .where((row) => row.and({ id, state: 'sending' }))
    .returningAll()
    .executeTakeFirst();
  if (delivery) await cancelMessage(tx, delivery);
  if (delivery && reopen) {
    const { conversationId, messageId } = delivery;
    await sql`
      update messages m set unanswered = 'kept'
      where conversation_id = ${conversationId} and author = 'person' and id < ${messageId} and not exists (
        select from messages
        where conversation_id = ${conversationId} and author <> 'person' and id > m.id and id < ${messageId})`.execute(
      tx,
    );
  }
  if (delivery?.conversationId) tx.signal('conversation', delivery.conversationId);
}

/** The later parts would make no sense alone, and the model must not take the message as said. */
async function cancelMessage(tx: Tx, { personId, messageId, kind }: Delivery): Promise<void> {
  // The answer behind a teaser is in the app, whatever becomes of the teaser.
  if (!messageId || kind === 'teaser') return;
  await tx
    .updateTable('deliveries')
    .set({ state: 'cancelled', dueAt: null })
    .where((row) => row.and({ personId, messageId, state: 'queued' }))
    .execute();
  await tx.updateTable('messages').set({ undelivered: true }).where('id', '=', messageId).execute();
}
