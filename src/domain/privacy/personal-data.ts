import { CompiledQuery, type RawBuilder, sql } from 'kysely';
import { listTables, type Table } from '../../platform/database/catalogue.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { audit } from '../audit/audit.ts';
import { listMatters, mattersOf } from '../matters/matters.ts';
import type { Member } from '../members/members.ts';
import { rowsMentioning, rowsOwnedBy } from './whereabouts.ts';

export interface PersonalData {
  /** By table. */
  records: Record<string, unknown[]>;
  files: { id: string; name: string | null; bytes: Uint8Array }[];
}

/** They say nothing that the other columns do not. */
const UNINFORMATIVE = ['workspace_id', 'terms', 'folded_name', 'folded_text', 'sieve', 'sieved_count'];

const tablesOf = (tx: Tx) => listTables({ query: (text) => tx.executeQuery(CompiledQuery.raw(text)) });
const noSuchPerson = () => new Refusal('There is no such person.', 'not-found');

export async function findPersonId(tx: Tx, identities: string[]): Promise<string> {
  const found = await tx
    .selectFrom('identities')
    .select('personId')
    .where('value', 'in', identities)
    .executeTakeFirst();
  if (!found) throw noSuchPerson();
  return found.personId;
}

/** Everything that the workspace holds about a person. A member's is for that member alone. */
export async function exportPerson(tx: Tx, by: Member, personId: string): Promise<PersonalData> {
  const closed = await conversationsClosedTo(tx, by, personId);
  const tables = await tablesOf(tx);
  const owned = rowsOwnedBy(personId, tables);
  const everywhere = new Map([...owned, ...rowsMentioning(owned)]);

  function wanted({ name, columns }: Table): RawBuilder<unknown> {
    const key = name === 'conversations' ? 'id' : columns.find((column) => column.name === 'conversation_id')?.name;
    const isOpen = key ? sql`coalesce(${sql.id(key)} <> all (${closed}::uuid[]), true)` : sql`true`;
    return sql`from ${sql.id(name)} where ${everywhere.get(name)} and ${isOpen}`;
  }

  const data: PersonalData = { records: {}, files: [] };
  for (const table of tables.filter(({ name }) => everywhere.has(name))) {
    const columns = table.columns.filter(({ name, type }) => type !== 'bytea' && !UNINFORMATIVE.includes(name));
    const order = columns.some(({ name }) => name === 'at') ? sql`at, 1` : sql`1`;
    const { rows } = await sql<{ record: unknown }>`
      select to_json(chosen) as record
      from (select ${sql.join(columns.map(({ name }) => sql.id(name)))} ${wanted(table)} order by ${order}) chosen
    `.execute(tx);
    if (rows.length > 0) data.records[table.name] = rows.map(({ record }) => record);
    if (table.name !== 'files') continue;
    data.files = (await sql<PersonalData['files'][number]>`select id, name, bytes ${wanted(table)}`.execute(tx)).rows;
  }
  await audit(tx, by.email, 'person.exported', personId);
  return data;
}

/** Refuses another's private conversations, and gives the caller's own in matters that they have left. */
async function conversationsClosedTo(tx: Tx, by: Member, personId: string): Promise<string[]> {
  const person = await tx.selectFrom('people').select('memberId').where('id', '=', personId).executeTakeFirst();
  if (!person) throw noSuchPerson();
  const conversations = await tx
    .selectFrom('conversations')
    .select(['id', 'mode', 'matterId'])
    .where('personId', '=', personId)
    .execute();
  const isPrivate = person.memberId || conversations.some(({ mode }) => mode !== 'customer');
  if (isPrivate && person.memberId !== by.id) {
    throw new Refusal("This is a member's data, which only they can export, from their Account page.", 'forbidden');
  }
  const open = mattersOf(await listMatters(tx), by.id).map(({ id }) => id);
  return conversations.filter(({ matterId }) => matterId && !open.includes(matterId)).map(({ id }) => id);
}

/** The audit log keeps its entries, which name a person only by IDs that then lead nowhere. */
export async function erasePerson(tx: Tx, by: Member, personId: string): Promise<void> {
  const person = await tx.selectFrom('people').selectAll().where('id', '=', personId).forUpdate().executeTakeFirst();
  if (!person) throw noSuchPerson();
  const member = tx.selectFrom('members').select('id').where('id', '=', person.memberId).where('enabled', '=', true);
  if (await member.executeTakeFirst()) {
    throw new Refusal('This person is a member of the workspace. Remove them under Members first.', 'conflict');
  }

  // A message that is being stored finishes first, so that its receipt goes too.
  await tx.selectFrom('recipients').select('personId').where('personId', '=', personId).forUpdate().execute();
  const conversations = await tx
    .selectFrom('conversations')
    .select('id')
    .where('personId', '=', personId)
    .forUpdate()
    .execute();
  for (const [table, condition] of rowsMentioning(rowsOwnedBy(personId, await tablesOf(tx)))) {
    await sql`delete from ${sql.id(table)} where ${condition}`.execute(tx);
  }
  await tx.deleteFrom('people').where('id', '=', personId).execute();

  await audit(tx, by.email, 'person.erased', personId);
  for (const { id } of conversations) tx.signal('conversation', id);
  tx.signal('leads');
  tx.signal('alerts');
}
