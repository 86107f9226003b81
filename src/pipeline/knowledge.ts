import type { Passage } from '../contract/knowledge.ts';
import type { Platform } from '../platform/platform.ts';
import type { Setup, Setups } from './setup.ts';

/** Whose access a search goes by. */
export interface Reader {
  role: 'customer' | 'member';
}

export interface Query {
  text: string;
  /** The person's earlier words, for a short follow-up. */
  context?: string;
}

export interface Knowledge {
  /** What the agent is given for a query: relevant passages only, best first, within the size budget. */
  retrieve(setup: Setup, reader: Reader, query: Query): Promise<Passage[]>;
  /** Undefined with no embeddings connection, or while it is down. */
  embed(setup: Setup, texts: string[]): Promise<{ model: string; vectors: Float32Array[] } | undefined>;
  start(): void;
}

export function openKnowledge(_platform: Platform, _setups: Setups): Knowledge {
  return { retrieve: async () => [], embed: async () => undefined, start() {} };
}
