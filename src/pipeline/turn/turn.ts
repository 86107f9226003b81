import { setTimeout as sleep } from 'node:timers/promises';
import { type Draft, Moved } from '../../agent/question.ts';
import { ATTENTION, type Attention } from '../../contract/conversation.ts';
import { type Committed, type Lease, loadTurn, type TurnState } from '../../domain/conversations/turns.ts';
import { SECOND } from '../../platform/clock.ts';
import { batchedStep } from '../../platform/database/step.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import type { Setups } from '../setup.ts';
import { actionsFor } from './actions.ts';
import type { Committer } from './commit.ts';
import { holdingReply } from './escalate.ts';
import { awaitsFiles } from './media.ts';
import { obstacleTo, recentReplies } from './obstacles.ts';
import { recaller } from './recall.ts';
import { type Situation, situate } from './situation.ts';
import { apology, think } from './think.ts';
import { createTyping, type Typing } from './typing.ts';

/** Someone who never pauses still gets answers. */
const MOST_RESTARTS = 3;
const PATIENCE_MS = 15 * SECOND;
/** A turn that has brought down its worker this often is not given to the agent again. */
const MOST_CRASHES = 4;
const LOOK_FOR_FILES_MS = 100;

/** What lasts from one attempt at a turn to the next. */
interface Turn {
  patientUntil: number;
  restarts: number;
  typing: Typing;
}

/** Answers a conversation's oldest waiting messages, if it can get the lease or has `begun` with it. */
export type TurnTaker = (lease: Lease, begun?: TurnState) => Promise<Committed>;

export function turnTaker(platform: Platform, setups: Setups, knowledge: Knowledge, commit: Committer): TurnTaker {
  const { db, clock } = platform;
  const load = batchedStep(db, loadTurn, 'together');
  const lookups = { setups, knowledge, recall: recaller(db, knowledge) };
  const lookAgainAt = (time: number) => sleepUntil(time).then((): Committed => 'moved');

  /** Timers do not keep the clock's time, so it is asked again. */
  async function sleepUntil(time: number): Promise<void> {
    for (let now = clock.now(); now < time; now = clock.now()) await sleep(time - now);
  }

  async function takeTurn(lease: Lease, begun?: TurnState): Promise<Committed> {
    const turn = { patientUntil: clock.now() + PATIENCE_MS, restarts: 0, typing: createTyping(platform) };
    let situation: Situation | undefined;
    for (let state = begun ?? (await load(lease)); state; state = await load(lease)) {
      situation = situate(state, await setups.get(lease.workspaceId, state.settingsRevision));
      const committed = await attempt(situation, turn).catch(async (error) => {
        await turn.typing.stop();
        throw error;
      });
      if (committed !== 'moved') return committed;
    }
    if (situation) await turn.typing.withdraw(situation);
    return 'done';
  }

  async function attempt(situation: Situation, turn: Turn): Promise<Committed> {
    const now = clock.now();
    const obstacle = obstacleTo(situation, now);
    if (obstacle || situation.conversation.handoffAt) {
      await turn.typing.withdraw(situation);
      return standAside(situation, obstacle, now);
    }

    turn.typing.show(situation);
    if (awaitsFiles(situation, now)) return lookAgainAt(now + LOOK_FOR_FILES_MS);
    const gatheredAt = Math.min(endOfGathering(situation), turn.patientUntil);
    if (turn.restarts > 0 && now < gatheredAt) return lookAgainAt(gatheredAt);

    const insists = () => turn.restarts >= MOST_RESTARTS || clock.now() >= turn.patientUntil || situation.isFull;
    const actions = actionsFor(platform, situation, { over: () => sleepUntil(gatheredAt), insists });
    const draft =
      situation.conversation.crashes >= MOST_CRASHES
        ? apology(situation, 'The turn kept breaking off.')
        : await think(platform, lookups, situation, actions).catch(unlessMoved);
    await sleepUntil(gatheredAt);
    const silent = draft && repeatsApology(situation, draft);
    await (silent ? turn.typing.withdraw(situation) : turn.typing.stop());

    // Once something has been done outside, the person is told of it whatever they have written since.
    const committed = draft
      ? await commit.reply(situation, draft, { insist: insists(), acted: actions.done().length > 0, silent })
      : 'moved';
    turn.restarts++;
    return committed;
  }

  function standAside(situation: Situation, obstacle: Attention | undefined, now: number): Promise<Committed> {
    const { conversation, role, agent } = situation;
    if (!obstacle) return commit.keep(situation, undefined, holdingReply(situation, now));
    if (conversation.handoffAt || obstacle === 'no-access') return commit.keep(situation);
    // Nobody else can read a member's conversation, so they are told; but in a loop, only once.
    const tell = role === 'member' && recentReplies(situation, now).length <= agent.settings.brake.replies;
    return tell
      ? commit.reply(situation, apology(situation, ATTENTION[obstacle]), { insist: true, acted: false })
      : commit.keep(situation, obstacle);
  }

  return takeTurn;
}

function unlessMoved(error: unknown): undefined {
  if (error instanceof Moved) return undefined;
  throw error;
}

/** As when a colleague asks the agent again while its model is still down. */
function repeatsApology({ history, waiting }: Situation, { outcome, text }: Draft): boolean {
  const last = history.at(-1);
  if (outcome !== 'failed' || last?.text !== text || last.undelivered) return false;
  return waiting.every(({ receivedAt }) => receivedAt < last.at);
}

/** A tap on a button is complete in itself; after typing, more may follow. */
function endOfGathering({ channel, config, waiting }: Situation): number {
  if (!channel.traits.gathers) return 0;
  const typed = waiting.filter((message) => !message.content.chosen);
  return Math.max(0, ...typed.map((message) => message.receivedAt + config.gatherMs));
}
