import { sql } from 'kysely';
import type { Referral } from '../../contract/message.ts';
import type { Tx } from '../../platform/database/database.ts';
import { bulkStep } from '../../platform/database/step.ts';
import type { PastRow } from './past-messages.ts';

/** The messages of a conversation that lie before its recent history. */
export interface Earlier {
  workspaceId: string;
  conversationId: string;
  before: number;
}

export const MOST_CANDIDATES = 300;

/** The latest messages that hold any of the terms. */
export const sharingTerms = bulkStep<Earlier & { terms: string[]; most: number }, { id: string; terms: string[] }[]>(
  'sharing_terms',
  'looking_back',
);

/** These messages, each with the other half of its exchange, in order. */
export const exchangesOf = bulkStep<Earlier & { ids: string[] }, PastRow[]>('exchanges_of', 'looking_back');

/** What the person said, with its vector if this model has made one. */
export function withVectors(tx: Tx, { conversationId, before }: Earlier, model: string) {
  return tx
    .selectFrom('messages')
    .select(['id', 'text', sql<Uint8Array | null>`case when vector_model = ${model} then vector end`.as('vector')])
    .where((message) => message.and({ conversationId, author: 'person', undelivered: false }))
    .where('at', '<', new Date(before))
    .where('text', '<>', '')
    .orderBy('at', 'desc')
    .limit(MOST_CANDIDATES)
    .execute();
}

export async function keepVector(tx: Tx, id: string, vectorModel: string, vector: Uint8Array): Promise<void> {
  await tx.updateTable('messages').set({ vector, vectorModel }).where('id', '=', id).execute();
}

async function latestContent(tx: Tx, conversationId: string, holding: string) {
  const message = await tx
    .selectFrom('messages')
    .select('content')
    .where((row) => row.and({ conversationId, author: 'person' }))
    .where(sql<boolean>`content @? ${holding}::jsonpath`)
    .orderBy('at', 'desc')
    .limit(1)
    .executeTakeFirst();
  return message?.content;
}

/** The ad that the person last came from. */
export async function latestReferral(tx: Tx, conversationId: string): Promise<Referral | undefined> {
  return (await latestContent(tx, conversationId, '$.referral'))?.referral;
}

/** The file ID of the last document that the person sent, however long ago, or else of their last picture. */
export async function latestDocument(tx: Tx, conversationId: string): Promise<string | undefined> {
  for (const kind of ['document', 'image']) {
    const content = await latestContent(tx, conversationId, `$.attachments[*] ? (@.kind == "${kind}").fileId`);
    if (content) return content.attachments?.findLast((file) => file.kind === kind && file.fileId)?.fileId;
  }
  return undefined;
}
