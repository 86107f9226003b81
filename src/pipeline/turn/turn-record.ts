import type { Draft } from '../../agent/question.ts';
import type { Usage } from '../../contract/trace.ts';
import type { TurnRecord } from '../../domain/conversations/turns.ts';
import { DAY, SECOND } from '../../platform/clock.ts';
import { newId } from '../../platform/ids.ts';
import type { Log } from '../../platform/log.ts';
import type { Metrics } from '../../platform/metrics.ts';
import type { Situation } from './situation.ts';

export function turnRecord(situation: Situation, { outcome, error, trace }: Draft, now: number): TurnRecord {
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

/** One line for each turn, with nothing that anyone said. */
export function logTurn(log: Log, { setup, agent, channel }: Situation, turn: TurnRecord): void {
  const { id, conversationId, version, model, inputTokens, outputTokens, cost, ms, outcome } = turn;
  // A provider's error may quote the request, and a member's is private.
  const error = turn.mode === 'member' ? undefined : turn.error;
  const where = { workspace: setup.workspace.slug, agent: agent.key, channel: channel.key, conversationId, turnId: id };
  const tools = turn.trace.toolCalls.map((call) => call.name);
  const lead = turn.trace.toolCalls.findLast(({ name, failed }) => name === 'crm_lead' && !failed);
  const { temperature } = (lead?.input ?? {}) as { temperature?: string };
  log.info(
    { ...where, version, model, tools, temperature, inputTokens, outputTokens, cost, ms, outcome, error },
    'turn',
  );
}
