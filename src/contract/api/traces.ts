import { z } from 'zod';
import { Mode, Outcome } from '../conversation.ts';
import { BUILT_IN_MODEL } from '../model.ts';
import { Trace } from '../trace.ts';
import { Timestamp } from './shapes.ts';

/** A turn's figures, which hold nothing that anyone said. */
export const TurnFigures = z.object({
  id: z.uuid(),
  mode: Mode,
  version: z.int().nullable().describe('Null for a draft.'),
  outcome: Outcome,
  model: z.string().nullable().describe('Null when no model was asked.'),
  inputTokens: z.int(),
  outputTokens: z.int(),
  cost: z.number().describe('US dollars.'),
  ms: z.int().describe('From the arrival of the last message that it answers.'),
  at: Timestamp,
});
export type TurnFigures = z.infer<typeof TurnFigures>;

export const TurnTrace = TurnFigures.extend({
  conversationId: z.uuid(),
  error: z.string().nullable(),
  trace: Trace,
});
export type TurnTrace = z.infer<typeof TurnTrace>;

export const isBuiltIn = (model: string | null): boolean => model === BUILT_IN_MODEL;
