import { type RawBuilder, sql } from 'kysely';
import type { Table } from '../../platform/database/catalogue.ts';

type Condition = RawBuilder<unknown>;

/** For each table, which rows are about one person: those that the database deletes with them. */
export function rowsOwnedBy(personId: string, tables: Table[]): Map<string, Condition> {
  const owned = new Map<string, Condition>([['people', sql`id = ${personId}`]]);
  for (const { name, references } of tables) {
    const ways = references
      .filter(({ table, cascades }) => cascades && owned.has(table))
      .map(({ table, column }) => sql`${sql.id(column)} = any (${valuesOf(owned, table)})`);
    if (ways.length > 0) owned.set(name, sql`(${sql.join(ways, sql` or `)})`);
  }
  return owned;
}

/** The tables that mention a person with no reference to cascade along. Use it while their own rows still exist. */
export function rowsMentioning(owned: Map<string, Condition>): Map<string, Condition> {
  const texts = (table: string, column?: string) => sql`${valuesOf(owned, table, column)}::text[]`;
  const names = sql`(${texts('people')} || ${texts('identities', 'value')})`;
  const subjects = sql`${texts('conversations')} || ${texts('leads')} || ${texts('applications')}`;
  return new Map(
    Object.entries({
      receipts: sql`(message_id in (select id from messages where ${owned.get('messages')})
        or held ->> 'personId' = any (${texts('people')})
        or held ->> 'externalId' = any (${texts('deliveries', 'external_id')})
        or string_to_array(external_id, ':') && ${names})`,
      forwards: sql`string_to_array(lane, ' ') && ${names}`,
      events: sql`(subject = any (${subjects}) or data ->> 'conversationId' = any (${subjects}))`,
      alerts: sql`subject = any (${subjects})`,
    }),
  );
}

function valuesOf(owned: Map<string, Condition>, table: string, column = 'id'): RawBuilder<unknown> {
  return sql`array(select ${sql.id(column)} from ${sql.id(table)} where ${owned.get(table)})`;
}
