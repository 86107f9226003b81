import { setTimeout as sleep } from 'node:timers/promises';
import { ATTENTION, type Attention } from '../contract/conversation.ts';
import { type Committed, loadTurn } from '../domain/conversations/turns.ts';
import { batched } from '../platform/batch.ts';
import { SECOND } from '../platform/clock.ts';
import type { Platform } from '../platform/platform.ts';
import type { Handler, Job } from '../platform/worker.ts';
import { createCommitter } from './commit.ts';
import type { Courier } from './deliver.ts';
import { obstacleTo, recentReplies } from './obstacles.ts';
import type { Setups } from './setup.ts';
import { type Situation, situate } from './situation.ts';
import { apology, think } from './think.ts';
import { createTyping } from './typing.ts';

const WINDOW = { mostWaiting: 100, leastHistory: 20, historyStep: 10 };
/** Someone who never pauses still gets answers. */
const MOST_RESTARTS = 3;
const PATIENCE_MS = 15 * SECOND;
/** A turn that has brought down its worker this often is not given to the agent again. */
const MOST_CRASHES = 4;

/** The job that answers a conversation's waiting messages. */
export function turnTaker(platform: Platform, setups: Setups, courier: Courier): Handler {
  const { db, clock } = platform;
  const load = batched((loads: Parameters<typeof loadTurn>[1]) => loadTurn(db.shared, loads));
  const commit = createCommitter(platform);
  const sleepUntil = async (time: number) => time > clock.now() && sleep(time - clock.now());

  async function look({ workspaceId, id }: Job): Promise<Situation | undefined> {
    const state = await load({ workspaceId, conversationId: id, ...WINDOW });
    return state ? situate(state, await setups.get(workspaceId, state.settingsRevision)) : undefined;
  }

  /** Nobody else can read a member's conversation, so they are told; but in a loop, only once. */
  function standAside(situation: Situation, obstacle: Attention): Promise<Committed> {
    const withinBrake = recentReplies(situation, clock.now()).length <= situation.agent.settings.brake.replies;
    if (situation.role === 'customer' || !withinBrake) return commit.keep(situation, obstacle);
    return commit.reply(situation, apology(situation, ATTENTION[obstacle]), true);
  }

  async function takeTurn(job: Job, crashes: number): Promise<Committed> {
    const patientUntil = clock.now() + PATIENCE_MS;
    const typing = createTyping();
    let restarts = 0;
    const isPatient = () => restarts < MOST_RESTARTS && clock.now() < patientUntil;

    async function attempt(situation: Situation): Promise<Committed> {
      if (situation.conversation.handoffAt) return commit.keep(situation);
      const obstacle = obstacleTo(situation, clock.now());
      if (obstacle) return standAside(situation, obstacle);

      typing.show(situation);
      const gatheredAt = Math.min(endOfGathering(situation), patientUntil);
      if (restarts > 0 && clock.now() < gatheredAt) return sleepUntil(gatheredAt).then(() => 'moved');
      const draft =
        crashes < MOST_CRASHES
          ? await think(situation, clock.now())
          : apology(situation, 'The turn kept breaking off.');
      await sleepUntil(gatheredAt);

      const insist = !isPatient() || situation.waiting.length === WINDOW.mostWaiting;
      restarts++;
      return commit.reply(situation, draft, insist);
    }

    let situation: Situation | undefined;
    let committed: Committed = 'moved';
    try {
      while (committed === 'moved') {
        situation = await look(job);
        committed = situation ? await attempt(situation) : 'done';
      }
    } finally {
      await typing.stop();
    }
    if (situation)
      courier.wake({ workspaceId: job.workspaceId, channelId: situation.channel.id, personId: situation.person.id });
    return committed;
  }

  return async (job, crashes) => {
    while ((await takeTurn(job, crashes)) === 'more');
  };
}

/** A tap on a button is complete in itself; after typing, more may follow. */
function endOfGathering({ channel, config, waiting }: Situation): number {
  if (!channel.traits.gathers) return 0;
  const typed = waiting.filter((message) => !message.content.chosen);
  return Math.max(0, ...typed.map((message) => message.receivedAt + config.gatherMs));
}
