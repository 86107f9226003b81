import {
  type Earlier,
  exchangesOf,
  keepVector,
  MOST_CANDIDATES,
  sharingTerms,
  withVectors,
} from '../../domain/conversations/earlier.ts';
import { termsOf } from '../../domain/conversations/messages.ts';
import { type PastMessage, pastMessage } from '../../domain/conversations/past-messages.ts';
import type { Database } from '../../platform/database/database.ts';
import { batchedStep } from '../../platform/database/step.ts';
import { dot, fromBytes, toBytes, unit } from '../../platform/search/vectors.ts';
import { head } from '../../platform/text.ts';
import { embeddingModelIn } from '../knowledge/embedder.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import type { Situation } from './situation.ts';

const MOST_RECALLED = 3;
/** Vectors are made when first wanted, a few in each turn, in the request that the question needs anyway. */
const EMBEDDED_AT_ONCE = 32;
const LEAST_SIMILARITY = 0.5;

type Scores = Map<string, number>;

/** The exchanges of this conversation, from before its recent history, that bear on what was just said. */
export type Recall = (situation: Situation) => Promise<PastMessage[]>;

export function recaller(db: Database, knowledge: Knowledge): Recall {
  const findSharing = batchedStep(db, sharingTerms, 'together');
  const findExchanges = batchedStep(db, exchangesOf, 'together');

  return async (situation) => {
    const { setup, conversation, latestFirst, waiting, said } = situation;
    const oldest = latestFirst.at(-1);
    const terms = conversation.messageCount > latestFirst.length + waiting.length ? termsOf(said) : [];
    if (!oldest || terms.length === 0) return [];
    const range = { workspaceId: setup.workspace.id, conversationId: conversation.id, before: oldest.at };

    const scores = byWords(await findSharing({ terms, most: MOST_CANDIDATES, ...range }), terms);
    for (const [id, similarity] of await byMeaning(db, knowledge, situation, range)) {
      scores.set(id, (scores.get(id) ?? 0) + similarity);
    }
    const best = [...scores].sort(([, a], [, b]) => b - a).slice(0, MOST_RECALLED);
    if (best.length === 0) return [];
    const exchanges = await findExchanges({ ids: best.map(([id]) => id), ...range });
    return exchanges.map(pastMessage).filter(situation.mayShow);
  };
}

/** A word counts for less the more messages hold it. The best possible score is 1. */
function byWords(candidates: { id: string; terms: string[] }[], terms: string[]): Scores {
  const scores: Scores = new Map();
  for (const term of terms) {
    const holders = candidates.filter((message) => message.terms.includes(term));
    for (const { id } of holders) scores.set(id, (scores.get(id) ?? 0) + 1 / Math.sqrt(holders.length) / terms.length);
  }
  return scores;
}

async function byMeaning(
  db: Database,
  knowledge: Knowledge,
  { setup, said }: Situation,
  range: Earlier,
): Promise<Scores> {
  const { workspaceId } = range;
  const model = embeddingModelIn(setup);
  if (!model) return new Map();
  const messages = await db.inWorkspace(workspaceId, (tx) => withVectors(tx, range, model));
  const lacking = messages.filter((message) => !message.vector).slice(0, EMBEDDED_AT_ONCE);
  const texts = [said, ...lacking.map((message) => message.text)].map((text) => head(text, 2000));
  const [asked, ...made] = (await knowledge.embed(setup, texts))?.vectors.map(unit) ?? [];
  if (!asked) return new Map();

  await db.inWorkspace(workspaceId, async (tx) => {
    for (const [index, message] of lacking.entries()) {
      message.vector = toBytes(made[index] as Float32Array);
      await keepVector(tx, message.id, model, message.vector);
    }
  });
  const similarities = messages.map(({ id, vector }) => [id, vector ? dot(asked, fromBytes(vector)) : 0] as const);
  return new Map(similarities.filter(([, similarity]) => similarity >= LEAST_SIMILARITY));
}
