import type { Tx } from '../../platform/database/database.ts';

export const FIGURES = [
  'id',
  'mode',
  'version',
  'outcome',
  'model',
  'inputTokens',
  'outputTokens',
  'cost',
  'ms',
  'at',
] as const;

/** A trace holds what was said, so the caller checks that its reader may see that `conversationId`. */
export async function getTrace(tx: Tx, turnId: string) {
  const row = await tx
    .selectFrom('turns')
    .innerJoin('prompts', 'hash', 'promptHash')
    .select([...FIGURES, 'conversationId', 'error', 'trace', 'text as prompt'])
    .where('id', '=', turnId)
    .executeTakeFirst();
  if (!row) return undefined;
  const { prompt, trace, ...turn } = row;
  return { ...turn, trace: { ...trace, prompt } };
}
