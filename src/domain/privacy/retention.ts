import { sql } from 'kysely';
import type { Database, Tx } from '../../platform/database/database.ts';
import { BEFORE_ALL } from '../../platform/ids.ts';

const PEOPLE_AT_ONCE = 100;
const ROWS_AT_ONCE = 1000;

/** Deletes what is older than `before`, in transactions that are each too short to hold up a reply. */
export async function enforceRetention(db: Database, workspaceId: string, before: Date, stopping?: AbortSignal) {
  let after: string | undefined = BEFORE_ALL;
  while (after && !stopping?.aborted) {
    const from: string = after;
    after = await db.inWorkspace(workspaceId, async (tx) => {
      // Every worker runs this.
      await tx.lock(`retention ${workspaceId}`);
      const old = tx.selectFrom('people').select('id').where('id', '>', from).where('createdAt', '<', before);
      const people = (await old.orderBy('id').limit(PEOPLE_AT_ONCE).execute()).map(({ id }) => id);
      if (await pruneHistory(tx, people, before)) return from;
      await forgetTheQuiet(tx, people, before);
      return people.at(-1);
    });
  }
}

/** Gives whether more may be left. A message that still waits for the agent stays. */
async function pruneHistory(tx: Tx, people: string[], before: Date): Promise<boolean> {
  const theirs = sql`person_id = any (${people}::uuid[])`;
  const said = sql`conversation_id = any (array(select id from conversations where ${theirs})) and at < ${before}`;
  const some = (table: string, condition: unknown) => sql`
    delete from ${sql.id(table)}
    where id = any (array(select id from ${sql.id(table)} where ${condition} limit ${ROWS_AT_ONCE}))`;

  const { rows } = await sql<{ most: number }>`
    with old_messages as (${some('messages', sql`${said} and unanswered is distinct from 'waiting'`)} returning *),
      old_turns as (${some('turns', said)} returning 1),
      old_notes as (${some('notes', said)} returning 1),
      old_deliveries as (${some('deliveries', sql`${theirs} and created_at < ${before}`)} returning 1),
      old_files as (
        delete from files using old_messages m, jsonb_array_elements(m.content -> 'attachments') attachment
        where files.conversation_id = m.conversation_id and files.id::text = attachment ->> 'fileId'),
      recounted as (
        update conversations set message_count = message_count - gone.count, sieve = null, sieved_count = null
        from (select conversation_id, count(*) from old_messages group by 1) gone where id = gone.conversation_id)
    select greatest((select count(*) from old_messages), (select count(*) from old_turns),
      (select count(*) from old_notes), (select count(*) from old_deliveries)) as most`.execute(tx);
  return rows[0]?.most === ROWS_AT_ONCE;
}

async function forgetTheQuiet(tx: Tx, people: string[], before: Date): Promise<void> {
  const candidates = await quietAmong(tx, people, before);
  if (candidates.length === 0) return;
  // One of them may be writing just now, so they are locked and asked about again.
  await tx.selectFrom('people').select('id').where('id', 'in', candidates).forUpdate().execute();
  for (const table of ['recipients', 'conversations'] as const) {
    await tx.selectFrom(table).select('personId').where('personId', 'in', candidates).forUpdate().execute();
  }
  const quiet = await quietAmong(tx, candidates, before);
  if (quiet.length === 0) return;

  for (const table of ['leads', 'applications', 'conversations', 'recipients'] as const) {
    await tx.deleteFrom(table).where('personId', 'in', quiet).execute();
  }
  // Whoever has asked not to be written to is still known by their number, so that they are not.
  await tx.deleteFrom('people').where('id', 'in', quiet).where('optedOutAt', 'is', null).execute();
  await tx.updateTable('people').set({ name: null }).where('id', 'in', quiet).execute();
  tx.signal('leads');
}

/** Customers of whom nothing is recent. Someone known only from forwarding stays, and so keeps to their side. */
async function quietAmong(tx: Tx, people: string[], before: Date): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    select id from people p
    where id = any (${people}::uuid[]) and member_id is null
      and greatest(
        (select max(heard_at) from recipients where person_id = p.id),
        (select max(created_at) from conversations where person_id = p.id),
        (select updated_at from leads where person_id = p.id),
        (select updated_at from applications where person_id = p.id)) < ${before}
      and not exists (
        select from conversations c where person_id = p.id and (
          exists (select from messages where conversation_id = c.id)
          or exists (select from notes where conversation_id = c.id)))`.execute(tx);
  return rows.map(({ id }) => id);
}
