import { HOUR, MINUTE, SECOND } from '../platform/clock.ts';
import type { Platform } from '../platform/platform.ts';
import { repeating } from '../platform/repeating.ts';
import { type Door, openDoor } from './admit/admit.ts';
import { startForwarding } from './admit/forward.ts';
import { type Share, sharer } from './admit/share.ts';
import { startAlerts } from './alerts.ts';
import { startCrm } from './crm/crm.ts';
import { type Courier, startCourier } from './deliver/deliver.ts';
import { followStatuses } from './deliver/statuses.ts';
import { findQuietLeads, nudger } from './follow-ups.ts';
import { handoffMessenger } from './handoffs.ts';
import { type Knowledge, openKnowledge } from './knowledge/knowledge.ts';
import { keepSetups, type Setups } from './setup.ts';
import { type Staff, staffActions } from './staff.ts';
import { refreshSetups, sweep, tidy } from './sweep.ts';
import { createCommitter } from './turn/commit.ts';
import { mediaOpener } from './turn/media.ts';
import { turnTaker } from './turn/turn.ts';
import { turnRunner } from './turn/turn-runner.ts';

/** The way of a message: admit/, then turn/, then deliver/. */
export interface Pipeline extends Door {
  setups: Setups;
  courier: Courier;
  knowledge: Knowledge;
  staff: Staff;
  /** In place of `admit`, for a channel with `forwardTo`. */
  share: Share;
  /** Starts the workers. Call it once webhooks can arrive, as the wait for statuses runs from here. */
  start(): void;
  /** In place of `start`, in a process that only serves requests. */
  startWithoutWorkers(): void;
  /** Lets running turns and sends finish. */
  stop(): Promise<void>;
}

const FILES = { total: 16, perWorkspace: 8 };
const CHORES = { total: 20, perWorkspace: 5 };

export function createPipeline(platform: Platform, publicUrl: string): Pipeline {
  const { queue, log } = platform;
  const setups = keepSetups(platform);
  const courier = startCourier(platform, setups, publicUrl);
  const commit = createCommitter(platform, courier, publicUrl);
  const statuses = followStatuses(platform, setups, courier);
  const knowledge = openKnowledge(platform, setups);
  const turns = turnRunner(platform, turnTaker(platform, setups, knowledge, commit));
  const door = openDoor(platform, setups, { turns, courier, statuses });
  const running: { stop(): Promise<void> }[] = [knowledge, turns];
  const stopping = new AbortController();
  const report = (err: unknown) => log.error({ err }, 'housekeeping failed');

  return {
    ...door,
    share: sharer(platform, setups, door),
    setups,
    courier,
    knowledge,
    staff: staffActions(platform, courier),
    start() {
      knowledge.start();
      running.push(startAlerts({ ...platform, publicUrl }, setups), startCrm(platform, setups, publicUrl));
      running.push(startForwarding(platform, setups, door));
      courier.restartDoubts();
      turns.start();
      queue.work('nudge', CHORES, nudger(platform, setups, commit));
      queue.work('media', FILES, mediaOpener(platform, setups));
      queue.work('handoff', CHORES, handoffMessenger(platform, setups, publicUrl));
      queue.work('status', CHORES, statuses.matchHeld);
      const rounds = [
        repeating(2 * SECOND, report, () => sweep(platform, setups, courier)),
        repeating(MINUTE, report, () => findQuietLeads(platform, setups)),
        repeating(6 * HOUR, report, () => tidy(platform, stopping.signal)),
      ];
      for (const round of rounds) round.wake();
      running.push(...rounds);
    },
    startWithoutWorkers() {
      running.push(repeating(2 * SECOND, report, () => refreshSetups(platform, setups)));
    },
    async stop() {
      stopping.abort();
      await Promise.all(running.map((part) => part.stop()));
      await queue.stop();
      await courier.stop();
    },
  };
}
