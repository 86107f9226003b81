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
import { batched } from '../platform/batch.ts';
import type { Platform } from '../platform/platform.ts';
import { type Effect, effectsOfDraft, effectsOfKeeping } from './effects.ts';
import { recentReplies } from './obstacles.ts';
import type { Situation } from './situation.ts';
import { logTurn, turnRecord } from './turn-record.ts';

/** The two ends of a turn. Each writes everything or, if the conversation has moved, nothing. */
export interface Committer {
  /** With `insist`, newer messages do not count as a move: they get the next turn. */
  reply(situation: Situation, draft: Draft, insist: boolean): Promise<Committed>;
  /** Leaves the waiting messages to people. */
  keep(situation: Situation, attention?: Attention): Promise<Committed>;
}

export function createCommitter({ db, clock, log }: Platform): Committer {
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
    async reply(situation, draft, insist) {
      const now = clock.now();
      const turn = turnRecord(situation, draft, now);
      const reply = outboundMessage(situation, draft, turn);
      const repliedAt = [...recentReplies(situation, now), now];
      const commit = { ...fence(situation), insist, keep: false, repliedAt, turn, reply };
      const committed = await write(commit, effectsOfDraft(situation, draft));
      if (committed === 'moved') {
        turn.outcome = 'dropped';
        await recordDropped(turn);
      }
      logTurn(log, situation, turn);
      return committed;
    },

    async keep(situation, attention) {
      const commit = { ...fence(situation), insist: true, keep: true };
      const committed = await write(commit, effectsOfKeeping(situation, attention));
      const { workspaceId, conversationId } = commit;
      log.info({ workspaceId, conversationId, reason: attention ?? 'handoff' }, 'kept for people');
      return committed;
    },
  };
}

function fence({ setup, conversation, person, channel, waiting, language }: Situation) {
  return {
    workspaceId: setup.workspace.id,
    personId: person.id,
    conversationId: conversation.id,
    channelId: channel.id,
    revision: conversation.revision,
    answers: waiting.map((message) => message.id),
    language,
  };
}

function outboundMessage(situation: Situation, { text, choices, steps }: Draft, turn: TurnRecord): OutboundMessage {
  const labels = { listButton: situation.text('listButton'), choose: situation.text('choose') };
  const parts = situation.channel.render({ text, choices, labels });
  return {
    id: newId(),
    conversationId: turn.conversationId,
    personId: situation.person.id,
    channelId: turn.channelId,
    turnId: turn.id,
    author: 'agent',
    text,
    content: { choices },
    terms: termsOf(text),
    steps: steps.length > 0 ? steps : undefined,
    deliveries: parts.map((part) => ({ id: newId(), kind: 'reply', part })),
    now: turn.at,
  };
}
