import { sql } from 'kysely';
import type { Referral } from '../../contract/message.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { PastMessage } from './turns.ts';

/** The messages of a conversation that lie before its recent history. */
export interface Earlier {
  conversationId: string;
  before: number;
}

const MOST_CANDIDATES = 300;

const earlier = (tx: Tx, { conversationId, before }: Earlier) =>
  tx
    .selectFrom('messages')
    .where((message) => message.and({ conversationId, undelivered: false }))
    .where('at', '<', new Date(before))
    .orderBy('at', 'desc')
    .limit(MOST_CANDIDATES);

export function sharingTerms(tx: Tx, range: Earlier, terms: string[]): Promise<{ id: string; terms: string[] }[]> {
  return earlier(tx, range).select(['id', 'terms']).where(sql<boolean>`terms && ${terms}::text[]`).execute();
}

/** What the person said, with its vector if this model has made one. */
export function withVectors(tx: Tx, range: Earlier, model: string) {
  return earlier(tx, range)
    .select(['id', 'text', sql<Uint8Array | null>`case when vector_model = ${model} then vector end`.as('vector')])
    .where('author', '=', 'person')
    .where('text', '<>', '')
    .execute();
}

export async function keepVector(tx: Tx, id: string, vectorModel: string, vector: Uint8Array): Promise<void> {
  await tx.updateTable('messages').set({ vector, vectorModel }).where('id', '=', id).execute();
}

/** These messages, each with the other half of its exchange, in order. */
export async function exchangesOf(tx: Tx, { conversationId, before }: Earlier, ids: string[]): Promise<PastMessage[]> {
  const { rows } = await sql<{ message: PastMessage }>`
    select past_message(m) as message from messages m
    where not undelivered and at < ${new Date(before)} and id = any (array(
      select unnest(array[hit.id, case when hit.author = 'person'
        then (select id from messages where conversation_id = ${conversationId} and at >= hit.at and author <> 'person' order by at, id limit 1)
        else (select id from messages where conversation_id = ${conversationId} and at <= hit.at and author = 'person' order by at desc, id desc limit 1)
      end])
      from messages hit where hit.id = any (${ids}::uuid[])))
    order by at, id`.execute(tx);
  return rows.map((row) => row.message);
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
