import { postForward } from '../../connectors/whatsapp/forward.ts';
import { readWebhook } from '../../connectors/whatsapp/webhook.ts';
import { raiseAlert, resolveAlert } from '../../domain/alerts/alerts.ts';
import { returnReceipts } from '../../domain/conversations/receipts.ts';
import {
  type Forward,
  finishForward,
  getForward,
  retryForward,
  wakeStrandedForwards,
} from '../../domain/rollout/forwards.ts';
import { HOUR, MINUTE, SECOND } from '../../platform/clock.ts';
import type { Platform } from '../../platform/platform.ts';
import { repeating } from '../../platform/repeating.ts';
import type { Job } from '../../platform/worker.ts';
import { eachWorkspace } from '../rounds.ts';
import type { LiveChannel, Setups } from '../setup.ts';
import type { Door } from './admit.ts';

const FORWARDS = { total: 200, perWorkspace: 100 };
const LONGEST_WAIT_MS = MINUTE;
const ALERT_AFTER_MS = MINUTE;
/** Early enough that people can still answer within WhatsApp's window. */
const GIVE_UP_AFTER_MS = HOUR;
const LOST_AFTER_MS = 5 * MINUTE;

/** Takes what share.ts stored to the bot that Foyer replaces. */
export function startForwarding(platform: Platform, setups: Setups, door: Door): { stop(): Promise<void> } {
  const { db, queue, outbound, clock, log } = platform;

  async function send({ workspaceId, id }: Job): Promise<void> {
    const forward = await db.inWorkspace(workspaceId, (tx) => getForward(tx, id));
    if (!forward) return;
    const channel = (await setups.get(workspaceId)).channels.get(forward.channelId) as LiveChannel;
    const { settings, key } = channel;
    const target = settings.kind === 'whatsapp' && settings.forwardTo;
    const failure = target && (await postForward(outbound, { ...channel, settings }, target, forward.body));

    const now = clock.now();
    const age = now - forward.receivedAt.getTime();
    const givesUp = !target || (failure && age >= GIVE_UP_AFTER_MS);
    if (givesUp) await takeBack(channel, forward);
    await db.inWorkspace(workspaceId, async (tx) => {
      if (!failure || givesUp) await finishForward(tx, queue, forward, now);
      else await retryForward(tx, queue, forward, now, Math.min(SECOND * 2 ** forward.tries, LONGEST_WAIT_MS));

      if (!failure) return resolveAlert(tx, 'forward-failing', key);
      if (age < ALERT_AFTER_MS) return;
      const text = `Messages to "${key}" are not reaching the old bot. ${failure} After an hour they go to the inbox.`;
      await raiseAlert(tx, { kind: 'forward-failing', subject: key, text });
    });
  }

  /** A customer whom the old bot will never hear must not be lost between the two. */
  async function takeBack(channel: LiveChannel, { body }: Forward): Promise<void> {
    const items = readWebhook(Buffer.from(body)).flatMap((change) => change.items);
    const messages = items.filter((item) => item.type === 'message' || item.type === 'amendment');
    const ids = messages.map(({ externalId }) => externalId);
    await db.inWorkspace(channel.workspaceId, (tx) => returnReceipts(tx, channel.id, ids));
    await door.admit(channel, messages);
  }

  queue.work('forward', FORWARDS, send);
  const report = (err: unknown) => log.error({ err }, 'looking for stranded forwards failed');
  return repeating(LOST_AFTER_MS, report, () =>
    eachWorkspace(platform, (workspaceId) =>
      db.inWorkspace(workspaceId, (tx) => wakeStrandedForwards(tx, queue, clock.now(), LOST_AFTER_MS)),
    ),
  );
}
