import type { InboundStatus, SendFailure } from '../../connectors/channel.ts';
import { resumeChannel } from '../../domain/channels/pause.ts';
import { heldUnder, takeReceipt } from '../../domain/conversations/receipts.ts';
import { recordFailure } from '../../domain/deliveries/failures.ts';
import { SECOND } from '../../platform/clock.ts';
import { isId } from '../../platform/ids.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Job } from '../../platform/worker.ts';
import type { LiveChannel, Setups } from '../setup.ts';
import type { Courier } from './deliver.ts';

/** What a channel says later of the messages that it accepted. */
export interface Statuses {
  record(channel: LiveChannel, status: InboundStatus): Promise<void>;
  /** Looks again for the send that a held failure belongs to. */
  matchHeld(job: Job): Promise<void>;
}

/** Soon, and again once the answer to any send must have come. */
const MATCH_AFTER_MS = [SECOND, 20 * SECOND];

export function followStatuses({ db, queue, clock }: Platform, setups: Setups, courier: Courier): Statuses {
  async function fail(channel: LiveChannel, externalId: string, failure: SendFailure, deliveryId?: string) {
    const { workspaceId, id: channelId } = channel;
    const failed = { channel, failure, deliveryId, externalId };
    const personId = await db.inWorkspace(workspaceId, (tx) => recordFailure(tx, failed, clock.now()));
    if (personId) courier.wake({ workspaceId, channelId, personId });
    return personId !== undefined;
  }

  /** A failure that does not name its delivery can arrive before the answer that gives the send its ID. */
  function hold({ workspaceId, id: channelId }: LiveChannel, externalId: string, failure: SendFailure) {
    const id = `${externalId} failed`;
    return db.inWorkspace(workspaceId, async (tx) => {
      if (!(await takeReceipt(tx, channelId, id, clock.now(), { externalId, failure }))) return;
      await queue.add(
        tx,
        'status',
        MATCH_AFTER_MS.map((delayMs) => ({ workspaceId, id, delayMs })),
      );
    });
  }

  return {
    async record(channel, { externalId, state, failure, billedAs, ...status }) {
      // Another program may send from the same number, with references of its own.
      const deliveryId = isId(status.deliveryId) ? status.deliveryId : undefined;
      if (state !== 'failed') {
        const { workspaceId, id: channelId } = channel;
        const lane = await courier.advance({ workspaceId, channelId, deliveryId, externalId, state, billedAs });
        if (lane) courier.wake(lane);
        const mended = channel.pausedAt && channel.pausedByStatus && deliveryId && state === 'sent';
        if (mended) await db.inWorkspace(workspaceId, (tx) => resumeChannel(tx, channel));
        return;
      }
      const cause = failure ?? { kind: 'permanent', reason: `${channel.traits.name} gave no reason.` };
      const matched = await fail(channel, externalId, cause, deliveryId);
      if (!matched && !status.deliveryId) await hold(channel, externalId, cause);
    },

    async matchHeld({ workspaceId, id }) {
      for (const { channelId, held } of await db.inWorkspace(workspaceId, (tx) => heldUnder(tx, id))) {
        const { externalId, failure } = held as { externalId: string; failure: SendFailure };
        const channel = (await setups.get(workspaceId)).channels.get(channelId);
        if (channel) await fail(channel, externalId, failure);
      }
    },
  };
}
