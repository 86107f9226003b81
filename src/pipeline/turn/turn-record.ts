import type { Draft } from '../../agent/question.ts';
import { mayQuoteRequest } from '../../connectors/models/errors.ts';
import type { Usage } from '../../contract/trace.ts';
import type { TurnRecord } from '../../domain/conversations/turns.ts';
import { keepPrompt } from '../../domain/traces/prompts.ts';
import { DAY, SECOND } from '../../platform/clock.ts';
import type { Database } from '../../platform/database/database.ts';
import { newId } from '../../platform/ids.ts';
import type { Log } from '../../platform/log.ts';
import type { Metrics } from '../../platform/metrics.ts';
import type { Setup } from '../setup.ts';
import type { Situation } from './situation.ts';

export type TurnRecorder = (situation: Situation, draft: Draft, now: number) => Promise<TurnRecord>;

/** A prompt is stored by the first turn that uses it. A setup has only a few, and they are forgotten with it. */
export function turnRecorder(db: Database): TurnRecorder {
  const stored = new WeakMap<Setup, Map<string, Promise<string>>>();

  function hashOf(setup: Setup, prompt: string): Promise<string> {
    const hashes = stored.get(setup) ?? new Map<string, Promise<string>>();
    const hash = hashes.get(prompt) ?? db.inWorkspace(setup.workspace.id, (tx) => keepPrompt(tx, prompt));
    stored.set(setup, hashes.set(prompt, hash));
    hash.catch(() => hashes.delete(prompt));
    return hash;
  }

  return async (situation, draft, now) =>
    turnRecord(situation, draft, await hashOf(situation.setup, draft.trace.prompt), now);
}

function turnRecord(situation: Situation, draft: Draft, promptHash: string, now: number): TurnRecord {
  const { outcome, error } = draft;
  const { prompt: _, ...trace } = draft.trace;
  const { setup, conversation, channel, version, waiting } = situation;
  const total = (measure: keyof Usage) => trace.modelCalls.reduce((sum, call) => sum + call.usage[measure], 0);
  const askedAt = Math.max(0, ...waiting.map((message) => message.receivedAt));
  return {
    workspaceId: setup.workspace.id,
    id: newId(),
    conversationId: conversation.id,
    agentId: conversation.agentId,
    channelId: channel.id,
    mode: conversation.mode,
    version,
    outcome,
    error,
    model: trace.modelCalls.at(-1)?.model,
    inputTokens: total('inputTokens'),
    outputTokens: total('outputTokens'),
    cost: total('cost'),
    ms: Math.min(now - askedAt, 7 * DAY),
    promptHash,
    trace,
    at: now,
  };
}

export function countTurn(metrics: Metrics, { mode, outcome, ms, inputTokens, outputTokens, cost }: TurnRecord): void {
  metrics.turns.inc({ mode, outcome });
  metrics.tokens.inc({ direction: 'input' }, inputTokens);
  metrics.tokens.inc({ direction: 'output' }, outputTokens);
  metrics.cost.inc(cost);
  // Nobody waited for a nudge, whose time is zero.
  if (ms > 0 && outcome !== 'dropped' && mode !== 'practice') metrics.turnSeconds.observe(ms / SECOND);
}

/** A turn's error for the log or an alert, unless it could hold what someone said. The trace has it either way. */
export function withoutPrivate({ role }: Situation, error: string): string | undefined {
  return role === 'member' || mayQuoteRequest(error) ? undefined : error;
}

/** One line for each turn, with nothing that anyone said. */
export function logTurn(log: Log, situation: Situation, turn: TurnRecord): void {
  const { setup, agent, channel } = situation;
  const { id, conversationId, version, model, inputTokens, outputTokens, cost, ms, outcome } = turn;
  const error = turn.error && withoutPrivate(situation, turn.error);
  const where = { workspace: setup.workspace.slug, agent: agent.key, channel: channel.key, conversationId };
  const tools = turn.trace.toolCalls.map((call) => call.name);
  const lead = turn.trace.toolCalls.findLast(({ name, failed }) => name === 'crm_lead' && !failed);
  const { temperature } = (lead?.input ?? {}) as { temperature?: string };
  log.info(
    { turnId: id, ...where, version, model, tools, temperature, inputTokens, outputTokens, cost, ms, outcome, error },
    'turn',
  );
}
