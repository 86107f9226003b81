import type { Draft } from '../../agent/question.ts';
import type { Attention } from '../../contract/conversation.ts';
import type { Part } from '../../contract/message.ts';
import {
  type Commit,
  type Committed,
  commitAndClaim,
  commitTurn,
  recordTurn,
  type TurnRecord,
} from '../../domain/conversations/turns.ts';
import type { Lane } from '../../domain/deliveries/deliveries.ts';
import { noteHoldingReply } from '../../domain/handoffs/handoffs.ts';
import { batchedStep } from '../../platform/database/step.ts';
import { newId } from '../../platform/ids.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Courier } from '../deliver/deliver.ts';
import { type Effect, effectsOfDraft, effectsOfKeeping } from './effects.ts';
import { recentReplies } from './obstacles.ts';
import { outboundMessage } from './outbound-message.ts';
import { fence, type Situation } from './situation.ts';
import type { Answer } from './think.ts';
import { countTurn, logTurn, turnRecorder } from './turn-record.ts';

interface Replying {
  /** When it must `insist`, or has `acted` outside, newer messages do not count as a move: they get the next turn. */
  insist: boolean;
  acted: boolean;
  /** The turn is recorded, but its words are not sent. */
  silent?: boolean;
}

/** The ends of a turn. Each writes everything or, if the conversation has moved, nothing. What it writes is then sent. */
export interface Committer {
  reply(situation: Situation, answer: Answer, how: Replying): Promise<Committed>;
  /** Leaves the waiting messages to people. */
  keep(situation: Situation, attention?: Attention, holdingReply?: Draft): Promise<Committed>;
  /** Speaks first, in its own words or with a template. */
  nudge(situation: Situation, answer: Answer, template: Part | undefined, effect: Effect): Promise<void>;
}

export function createCommitter(platform: Platform, courier: Courier, publicUrl: string): Committer {
  const { db, clock, log } = platform;
  const commitPlain = batchedStep(db, commitAndClaim);
  const turnRecord = turnRecorder(db);
  const recordDropped = batchedStep(db, recordTurn);

  function commitWith(effects: Effect[], commit: Commit): Promise<[Committed]> {
    return db.inWorkspace(commit.workspaceId, async (tx) => {
      const [committed = 'moved'] = await commitTurn(tx, [commit]);
      if (committed !== 'moved') for (const effect of effects) await effect(tx);
      return [committed];
    });
  }

  /** If no offer can be had, the turn still commits, and its reply is claimed afterwards. */
  async function commitClaiming(lane: Lane, commit: Commit) {
    const claim = commit.reply && (await courier.offer(lane).catch(() => undefined));
    return commitPlain({ claim, ...commit });
  }

  async function write(commit: Commit, effects: Effect[]): Promise<Committed> {
    const { workspaceId, channelId, personId, conversationId } = commit;
    const lane = { workspaceId, channelId, personId };
    // An effect, such as a handoff, may change whether the reply can be sent, so it comes before any claim.
    const [committed, head] = await (effects.length > 0 ? commitWith(effects, commit) : commitClaiming(lane, commit));
    // Even a turn that has moved may have claimed something: what another wrote to the lane meanwhile.
    if (head || committed !== 'moved') courier.wake(lane, head?.delivery);
    db.signals.publish({ topic: 'conversation', workspaceId, id: conversationId });
    return committed;
  }

  /** A draft that is dropped was still paid for. */
  async function writeTurn(situation: Situation, commit: Commit & { turn: TurnRecord }, effects: Effect[]) {
    const committed = await write(commit, effects);
    const turn: TurnRecord = committed === 'moved' ? { ...commit.turn, outcome: 'dropped' } : commit.turn;
    if (committed === 'moved') await recordDropped(turn);
    logTurn(log, situation, turn);
    countTurn(platform.metrics, turn);
    return committed;
  }

  return {
    async reply(situation, draft, { insist, acted, silent }) {
      const now = clock.now();
      const turn = await turnRecord(situation, draft, now);
      // The reply that announces a handoff must not be stopped by it.
      const kind = draft.handoff ? 'notice' : 'reply';
      const reply = silent
        ? undefined
        : { turnId: turn.id, ...outboundMessage(situation, draft, kind, publicUrl, now) };
      const repliedAt = [...recentReplies(situation, now), now];
      // An apology answers nothing, so the agent can be asked again: but not for what it has already set going.
      const keep = draft.outcome === 'failed' && situation.conversation.mode === 'customer' && !acted && !draft.handoff;
      const commit = { insist: insist || acted, keep, repliedAt, turn, reply, ...fence(situation) };
      return writeTurn(situation, commit, effectsOfDraft(platform, situation, draft, acted));
    },

    async nudge(situation, answer, template, effect) {
      const turn = { ...(await turnRecord(situation, answer, clock.now())), ms: 0 };
      const reply = { ...outboundMessage(situation, answer, 'nudge', publicUrl, turn.at), turnId: turn.id };
      if (template) reply.deliveries = [{ id: newId(), kind: 'nudge', part: template }];
      await writeTurn(situation, { ...fence(situation), insist: false, keep: false, turn, reply }, [effect]);
    },

    async keep(situation, attention, holdingReply) {
      const now = clock.now();
      const reply = holdingReply && outboundMessage(situation, holdingReply, 'notice', publicUrl, now);
      const commit = { ...fence(situation), insist: true, keep: true, reply };
      const { workspaceId, conversationId } = commit;
      const effects = effectsOfKeeping(situation, attention);
      if (reply) effects.push((tx) => noteHoldingReply(tx, conversationId, now));
      log.info({ workspaceId, conversationId, reason: attention ?? 'handoff' }, 'kept for people');
      return write(commit, effects);
    },
  };
}
