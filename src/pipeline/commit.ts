import { v7 as newId } from 'uuid';
import type { Draft } from '../agent/question.ts';
import type { Attention } from '../contract/conversation.ts';
import { termsOf } from '../domain/conversations/messages.ts';
import {
  type Commit,
  type Committed,
  commitTurn,
  type OutboundMessage,
  recordTurn,
  type TurnRecord,
} from '../domain/conversations/turns.ts';
import type { DeliveryKind } from '../domain/deliveries/deliveries.ts';
import { noteHoldingReply } from '../domain/handoffs/handoffs.ts';
import { batched } from '../platform/batch.ts';
import type { Platform } from '../platform/platform.ts';
import { type Effect, effectsOfDraft, effectsOfKeeping } from './effects.ts';
import { recentReplies } from './obstacles.ts';
import { fence, laneOf, type Situation } from './situation.ts';
import { logTurn, turnRecord } from './turn-record.ts';

/** The two ends of a turn. Each writes everything or, if the conversation has moved, nothing. */
export interface Committer {
  /** When it must `insist`, or has `acted` outside, newer messages do not count as a move: they get the next turn. */
  reply(situation: Situation, draft: Draft, how: { insist: boolean; acted: boolean }): Promise<Committed>;
  /** Leaves the waiting messages to people. */
  keep(situation: Situation, attention?: Attention, holdingReply?: Draft): Promise<Committed>;
}

export function createCommitter(platform: Platform): Committer {
  const { db, clock, log } = platform;
  const commitPlain = batched((commits: Commit[]) => commitTurn(db.shared, commits));
  const recordDropped = batched((turns: TurnRecord[]) => recordTurn(db.shared, turns));

  function commitWith(effects: Effect[], commit: Commit): Promise<Committed> {
    return db.inWorkspace(commit.workspaceId, async (tx) => {
      const [committed = 'moved'] = await commitTurn(tx, [commit]);
      if (committed !== 'moved') for (const effect of effects) await effect(tx);
      return committed;
    });
  }

  async function write(commit: Commit, effects: Effect[]): Promise<Committed> {
    const committed = await (effects.length > 0 ? commitWith(effects, commit) : commitPlain(commit));
    db.signals.publish({ topic: 'conversation', workspaceId: commit.workspaceId, id: commit.conversationId });
    return committed;
  }

  return {
    async reply(situation, draft, { insist, acted }) {
      const now = clock.now();
      const turn = turnRecord(situation, draft, now);
      // The reply that announces a handoff must not be stopped by it.
      const reply = { ...outboundMessage(situation, draft, draft.handoff ? 'notice' : 'reply', now), turnId: turn.id };
      const repliedAt = [...recentReplies(situation, now), now];
      const commit = { ...fence(situation), insist: insist || acted, keep: false, repliedAt, turn, reply };
      const committed = await write(commit, effectsOfDraft(platform, situation, draft, acted));
      if (committed === 'moved') {
        turn.outcome = 'dropped';
        await recordDropped(turn);
      }
      logTurn(log, situation, turn);
      return committed;
    },

    async keep(situation, attention, holdingReply) {
      const now = clock.now();
      const reply = holdingReply && outboundMessage(situation, holdingReply, 'notice', now);
      const commit = { ...fence(situation), insist: true, keep: true, reply };
      const { workspaceId, conversationId } = commit;
      const effects = effectsOfKeeping(situation, attention);
      if (reply) effects.push((tx) => noteHoldingReply(tx, conversationId, now));
      log.info({ workspaceId, conversationId, reason: attention ?? 'handoff' }, 'kept for people');
      return write(commit, effects);
    },
  };
}

function outboundMessage(situation: Situation, draft: Draft, kind: DeliveryKind, now: number): OutboundMessage {
  const { text, choices, steps } = draft;
  const labels = { listButton: situation.text('listButton'), choose: situation.text('choose') };
  const parts = situation.channel.render({ text, choices, labels });
  return {
    ...laneOf(situation),
    id: newId(),
    conversationId: situation.conversation.id,
    author: 'agent',
    text,
    content: { choices },
    terms: termsOf(text),
    steps: steps.length > 0 ? steps : undefined,
    deliveries: parts.map((part) => ({ id: newId(), kind, part })),
    now,
  };
}
