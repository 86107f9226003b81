import { crc32 } from 'node:zlib';
import { type Expression, type SqlBool, sql } from 'kysely';
import type { Database, Tx } from '../../platform/database/database.ts';
import { BEFORE_ALL } from '../../platform/ids.ts';
import { termsOf } from '../conversations/messages.ts';

// Under row-level security no index can find words, and keeping one would slow every message. So a quiet conversation
// gets a sieve, a Bloom filter of its terms, by which a search passes over it without reading its messages.

/** With these, a sieve lets through about one in 300 of the terms that it lacks, however long its conversation is. */
const BITS_PER_TERM = 12;
const MARKS_PER_TERM = 6;
const GOLDEN_RATIO = 0x9e3779b1;
const SIEVED_AT_ONCE = 100;

/** The bits that stand for a term, counted round and round the sieve. Stored sieves depend on this. */
function marksOf(term: string): number[] {
  const marks: number[] = [];
  for (let hash = crc32(term); marks.length < MARKS_PER_TERM; hash = Math.imul(hash, GOLDEN_RATIO)) {
    marks.push(hash >>> 8);
  }
  return marks;
}

function sieveOf(terms: Set<string>): Buffer {
  const sieve = Buffer.alloc(1 + Math.floor((terms.size * BITS_PER_TERM) / 8));
  for (const term of terms) {
    for (const mark of marksOf(term)) {
      const place = (mark >> 3) % sieve.length;
      sieve[place] = (sieve[place] as number) | (1 << (mark & 7));
    }
  }
  return sieve;
}

/** False only for a conversation `c` that cannot have these words. One with no sieve, or an old one, passes. */
export function passesSieve(typed: string): Expression<SqlBool> {
  const isSet = (mark: number) => sql`get_bit(c.sieve, ${mark}::integer % (8 * length(c.sieve))) = 1`;
  const marked = sql.join([...termsOf(typed).flatMap(marksOf).map(isSet), sql`true`], sql` and `);
  return sql`case when c.sieved_count = c.message_count then ${marked} else true end`;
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
  const locked = await sql<{ id: string }>`
    select id from conversations
    where id > ${after} and mode = 'customer' and active_at < ${quietSince} and sieved_count is distinct from message_count
    order by id limit ${SIEVED_AT_ONCE} for no key update skip locked`.execute(tx);
  const ids = locked.rows.map(({ id }) => id);
  const { rows } = await sql<{ terms: string }>`
    select array_to_string(array(select array_to_string(terms, ' ') from messages where conversation_id = c.id), ' ') as terms
    from unnest(${ids}::uuid[]) with ordinality c (id, place) order by place`.execute(tx);
  const sieves = rows.map(({ terms }) => sieveOf(new Set(terms.split(' '))).toString('hex'));
  await sql`
    update conversations c set sieved_count = message_count, sieve = decode(made.sieve, 'hex')
    from unnest(${ids}::uuid[], ${sieves}::text[]) made (id, sieve)
    where c.id = made.id and c.id = any (${ids}::uuid[])`.execute(tx);
  return ids.at(-1);
}
