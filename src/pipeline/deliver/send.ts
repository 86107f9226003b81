import { setTimeout as sleep } from 'node:timers/promises';
import { type Address, SEND_DEADLINE_MS, type SendOutcome } from '../../connectors/channel.ts';
import { resumeChannel } from '../../domain/channels/pause.ts';
import { type Advance, advanceDelivery, type Claimed, type Lane } from '../../domain/deliveries/deliveries.ts';
import { cancelDelivery, recordFailure } from '../../domain/deliveries/failures.ts';
import { postpone, substitute } from '../../domain/deliveries/notices.ts';
import { getFile } from '../../domain/files/files.ts';
import { rewordNudge } from '../../domain/follow-ups/follow-ups.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Tx } from '../../platform/database/database.ts';
import { batchedStep } from '../../platform/database/step.ts';
import type { Next } from '../../platform/keyed.ts';
import type { Platform } from '../../platform/platform.ts';
import { nudgeTemplate } from '../nudge-template.ts';
import type { LiveChannel, Setup, Setups } from '../setup.ts';
import { judge } from './last-checks.ts';

export interface Dispatcher {
  /** Takes a claimed delivery through the last checks and the channel, and records how it went. */
  deliver(lane: Lane, delivery: Claimed): Promise<Next>;
  /** Records that a send has got further. Returns its lane if more is due there. */
  advance(advance: Omit<Advance, 'holdFileUntil'>): Promise<Lane | undefined>;
}

/** How long a claim may take to become a send, and that to be answered. */
export const SEND_MS = SEND_DEADLINE_MS + 5 * SECOND;
/** Once a second, so it outlasts a restart or a failover of the database. */
const TRIES_TO_RECORD = 300;
const HOLD_FILE_MS = 10 * SECOND;

export function createDispatcher(
  platform: Platform,
  setups: Setups,
  publicUrl: string,
  stopping: AbortSignal,
): Dispatcher {
  const { db, clock, log } = platform;
  const record = batchedStep(db, advanceDelivery);

  async function deliver(lane: Lane, delivery: Claimed): Promise<Next> {
    const setup = await setups.get(lane.workspaceId, delivery.settingsRevision);
    // This process stood still for so long that another may have the delivery by now.
    if (clock.now() > delivery.claimedAt + SEND_MS) return 'more';
    // Channels are switched off, never deleted.
    const channel = setup.channels.get(lane.channelId) as LiveChannel;
    const outcome = await dispatch(setup, channel, delivery);
    return outcome ? settle(lane, channel, delivery, outcome) : 'more';
  }

  /** Does as the last checks say. Gives no outcome when nothing was tried. */
  async function dispatch(setup: Setup, channel: LiveChannel, delivery: Claimed): Promise<SendOutcome | undefined> {
    const { id, claimedAt } = delivery;
    const write = (work: (tx: Tx) => Promise<unknown>) => db.inWorkspace(channel.workspaceId, work);
    const verdict = judge(setup, channel, delivery, publicUrl, claimedAt);
    switch (verdict.action) {
      case 'send':
        return send(channel, delivery);
      case 'fail':
        return { accepted: false, failure: verdict.failure };
      case 'wait':
        await write((tx) => postpone(tx, id, verdict.until));
        return undefined;
      case 'send-teaser':
        await write((tx) => substitute(tx, id, verdict.part, 'teaser'));
        return send(channel, { ...delivery, part: verdict.part });
      case 'send-template': {
        const part = await nudgeTemplate(platform, setup, channel, delivery.conversation?.language ?? 'en');
        if (!part) break;
        await write(async (tx) => rewordNudge(tx, String(await substitute(tx, id, part, 'nudge')), part.text));
        return send(channel, { ...delivery, part });
      }
    }
    const leftToPeople = delivery.kind === 'reply' && delivery.handedOver && !delivery.staffWrote;
    await write((tx) => cancelDelivery(tx, id, leftToPeople));
    await removePlaceholder(channel, delivery);
    return undefined;
  }

  async function send(channel: LiveChannel, { id, address, part, replaces }: Claimed): Promise<SendOutcome> {
    const fileId = part.kind === 'file' && part.attachment.fileId;
    const file = fileId ? await db.inWorkspace(channel.workspaceId, (tx) => getFile(tx, fileId)) : undefined;
    return channel.send({
      to: address as Address,
      part,
      file: file?.bytes,
      replaces: replaces ?? undefined,
      deliveryId: id,
    });
  }

  async function settle(lane: Lane, channel: LiveChannel, delivery: Claimed, outcome: SendOutcome): Promise<Next> {
    const { id: deliveryId, tries } = delivery;
    platform.metrics.deliveries.inc({ outcome: outcome.accepted ? 'accepted' : outcome.failure.kind });
    if (outcome.accepted) {
      const more = await recordAccepted({ deliveryId, externalId: outcome.externalId, state: 'accepted', ...lane });
      if (channel.pausedAt && !channel.pausedByStatus) {
        await db.inWorkspace(lane.workspaceId, (tx) => resumeChannel(tx, channel));
      }
      return more ? 'more' : 'done';
    }
    const { failure } = outcome;
    if (failure.kind === 'permanent') await removePlaceholder(channel, delivery);
    log.warn({ ...lane, deliveryId, tries, failure: failure.kind, code: failure.code }, 'a send failed');
    await db.inWorkspace(lane.workspaceId, (tx) =>
      recordFailure(tx, { channel, failure, deliveryId, tries }, clock.now()),
    );
    return 'more';
  }

  /** Only this process knows that the send went out. If it forgot, the person would get it again. */
  async function recordAccepted(accepted: Parameters<Dispatcher['advance']>[0]): Promise<Lane | undefined> {
    for (let tries = 1; ; tries++) {
      try {
        return await advance(accepted);
      } catch (err) {
        if (tries === TRIES_TO_RECORD || stopping.aborted) throw err;
        if (tries === 1) log.warn({ err, deliveryId: accepted.deliveryId }, 'could not yet record a send');
        await sleep(SECOND);
      }
    }
  }

  const advance: Dispatcher['advance'] = async (progress) => {
    const { workspaceId, channelId } = progress;
    const found = await record({ holdFileUntil: clock.now() + HOLD_FILE_MS, ...progress });
    if (found?.conversationId) db.signals.publish({ topic: 'conversation', workspaceId, id: found.conversationId });
    return found?.more ? { workspaceId, channelId, personId: found.personId } : undefined;
  };

  return { deliver, advance };
}

async function removePlaceholder(channel: LiveChannel, { address, replaces, doubts }: Claimed): Promise<void> {
  // After a try of unknown outcome it may be the answer by now.
  if (replaces && address && doubts === 0) await channel.placeholder?.remove(address, replaces);
}
