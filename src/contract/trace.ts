import { z } from 'zod';
import { Passage } from './knowledge.ts';

export const Usage = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  cachedTokens: z.number(),
  /** US dollars. */
  cost: z.number(),
});
export type Usage = z.infer<typeof Usage>;

export const ToolCall = z.object({
  id: z.string(),
  name: z.string(),
  input: z.unknown(),
  result: z.string(),
  failed: z.boolean().optional(),
});
export type ToolCall = z.infer<typeof ToolCall>;

/** One answer of the model that called tools. Kept with the reply, so that later turns see what was done. */
export const Step = z.object({
  calls: z.array(ToolCall),
  /** Some models refuse a tool call that comes back without its reasoning. Never shown to anyone. */
  reasoning: z.object({ model: z.string(), parts: z.array(z.unknown()) }).optional(),
});
export type Step = z.infer<typeof Step>;

export const ModelCall = z.object({
  connection: z.string(),
  model: z.string(),
  ms: z.number(),
  usage: Usage,
  text: z.string().optional(),
  error: z.string().optional(),
});
export type ModelCall = z.infer<typeof ModelCall>;

/** A check that stepped in, and what it did. */
export const Check = z.object({ name: z.string(), detail: z.string() });
export type Check = z.infer<typeof Check>;

/** The checks that mend or stop what the model wrote. The others are the operator's own rules. */
export const GUARD_CHECKS = ['figures', 'figures-replaced', 'markup', 'transfer', 'unusable'];

export const Trace = z.object({
  /** The stable prefix of the request. */
  prompt: z.string(),
  /** What was given last, for this turn alone. */
  context: z.string(),
  /** The knowledge that the model was shown, as it was shown. */
  passages: z.array(Passage),
  modelCalls: z.array(ModelCall),
  toolCalls: z.array(ToolCall),
  checks: z.array(Check),
});
export type Trace = z.infer<typeof Trace>;
