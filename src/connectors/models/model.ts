import type { JSONSchema7 } from '@ai-sdk/provider';
import type { Texts } from '../../contract/texts.ts';
import type { Step, Usage } from '../../contract/trace.ts';

/** A connection to a model, ready to be called. */
export interface Model {
  /** The connection's key in its workspace. */
  connection: string;
  name: string;
  /** The deadline of one call. */
  timeoutMs: number;
  takesImages: boolean;
  /** One call, with no retry. Throws a `ModelError`. */
  generate(request: ModelRequest, timeLeftMs: number): Promise<ModelReply>;
}

/** The same for every model: each connection makes it valid for its own. */
export interface ModelRequest {
  system: string;
  tools: ToolSpec[];
  /** What the next turn's request will start with too, and so is worth caching. Starts with a user message. */
  transcript: ModelMessage[];
  /** What belongs to this turn alone. Does not end with an assistant message. */
  turn: ModelMessage[];
  /** The transcript was cut to fit, perhaps after this turn's steps were made. */
  trimmed: boolean;
  gist: Gist;
}

/** Texts are well formed and not blank. A step is the model's tool calls together with their results. */
export type ModelMessage =
  | { role: 'user' | 'assistant'; text: string; images?: { bytes: Uint8Array; mimeType: string }[] }
  | { role: 'step'; step: Step; text?: string };

export interface ToolSpec {
  name: string;
  description: string;
  inputSchema: JSONSchema7;
}

/** The request as plain facts, for an answerer that cannot read a prompt. */
export interface Gist {
  workspace: string;
  topics: string[];
  language: string;
  rewrites: Texts[];
  /** The person has had no reply yet. */
  opening: boolean;
  /** What they wrote or tapped, oldest first. */
  said: string[];
  /** They sent something that is not text. */
  sentFile: boolean;
  /** The knowledge that best matches what they said. */
  passage?: string;
  justHandedBack?: boolean;
}

/** A single question that is part of no conversation. */
export function bareRequest(system: string, text: string): ModelRequest {
  const gist = { workspace: 'Foyer', topics: [], language: 'en', rewrites: [], opening: true, sentFile: false };
  return {
    system,
    tools: [],
    transcript: [],
    turn: [{ role: 'user', text }],
    trimmed: false,
    gist: { ...gist, said: [text] },
  };
}

export interface ModelReply {
  text: string;
  /** Arguments that were not JSON stay a string. */
  calls: { id: string; name: string; input: unknown }[];
  reasoning?: Step['reasoning'];
  /** Unless `complete`, neither the text nor the calls may be used. */
  ending: 'complete' | 'cut off' | 'refused' | 'broken off';
  usage: Usage;
}

export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0, cachedTokens: 0, cost: 0 };

/** Its message is for the operator, never for a customer. */
export class ModelError extends Error {
  /** `overflow` means that a shorter request may pass. */
  readonly kind: 'temporary' | 'overflow' | 'permanent';
  readonly retryAfterMs: number | undefined;

  constructor(kind: ModelError['kind'], message: string, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}
