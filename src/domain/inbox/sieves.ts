import { type Expression, type SqlBool, sql } from 'kysely';
import type { Database, Tx } from '../../platform/database/database.ts';
import { BEFORE_ALL } from '../../platform/ids.ts';
import { termsOf } from '../conversations/messages.ts';

const SIEVED_AT_ONCE = 100;

/** False only for a conversation `c` that cannot have these words. One with no sieve, or an old one, passes. */
export function passesSieve(typed: string): Expression<SqlBool> {
  const wanted = sql`(select sieve_of(${termsOf(typed)}::text[]))`;
  return sql`(c.sieved_count is distinct from c.message_count or c.sieve & ${wanted} = ${wanted})`;
}

/** Gives a sieve to each conversation that has gone quiet, in transactions that are too short to hold up a reply. */
export async function sieveConversations(db: Database, workspaceId: string, quietSince: Date, stopping?: AbortSignal) {
  let after: string | undefined = BEFORE_ALL;
  while (after && !stopping?.aborted) {
    const from: string = after;
    after = await db.inWorkspace(workspaceId, (tx) => sieveSome(tx, from, quietSince));
  }
}

async function sieveSome(tx: Tx, after: string, quietSince: Date): Promise<string | undefined> {
  // Locked first, so that no message or edit can come between the reading of the terms and the writing of the sieve.
  const { rows } = await sql<{ id: string }>`
    select id from conversations
    where id > ${after} and mode = 'customer' and active_at < ${quietSince} and sieved_count is distinct from message_count
    order by id limit ${SIEVED_AT_ONCE} for no key update skip locked`.execute(tx);
  const ids = rows.map(({ id }) => id);
  await sql`
    update conversations c set sieved_count = message_count,
      sieve = (select sieve_of(array_agg(distinct term)) from messages, unnest(terms) term where conversation_id = c.id)
    where id = any (${ids}::uuid[])`.execute(tx);
  return ids.at(-1);
}
