import { type Expression, type SqlBool, sql } from 'kysely';
import { Phone } from '../../contract/basics.ts';
import type { Tx } from '../../platform/database/database.ts';
import { fold, words } from '../../platform/text.ts';
import { termsOf } from '../conversations/messages.ts';

const LEAST_DIGITS = 4;

/** Few enough people for their conversations to be looked up one by one. */
const FEW = 1000;

/**
 * Whether the conversation `c` is with one of these people. The planner cannot tell how many they are: a few are best
 * looked up, and many are soon met by reading back through the list.
 */
export async function isWithOneOf(tx: Tx, people: Expression<unknown>): Promise<Expression<SqlBool>> {
  const { rows } = await sql<{ id: string }>`${people} limit ${FEW}`.execute(tx);
  if (rows.length < FEW) return sql`c.person_id = any (${rows.map(({ id }) => id)}::uuid[])`;
  return sql`exists (select from (${people}) found where found.id = c.person_id offset 0)`;
}

export const peopleOn = (channelKey: string): Expression<unknown> =>
  sql`select person_id as id from recipients where channel_id = (select id from channels where key = ${channelKey})`;

/** Those of this name or number. */
export function peopleLike(typed: string): Expression<unknown> {
  // A name can be all emoji.
  const names = words(typed).length > 0 ? words(typed) : [typed];
  const named = names.map((name) => sql`strpos(folded_name, ${name}) > 0`);
  const digits = phoneDigits(typed);
  return digits
    ? sql`select person_id as id from identities where kind = 'phone' and strpos(value, ${digits}) > 0`
    : sql`select id from people where ${sql.join(named, sql` and `)}`;
}

/** Whether the conversation `c` has a message with all these words. */
export function saysWords(typed: string): Expression<SqlBool> {
  if (termsOf(typed).length === 0) return sql`false`;
  // The offset keeps the look-up to its own conversation: otherwise all messages may be read for every stretch.
  return sql`exists (select from messages m where m.conversation_id = c.id and ${hasWords(typed)} offset 0)`;
}

/** Whether the message `m` has all these words, in any inflection. */
export const hasWords = (typed: string): Expression<SqlBool> => sql`m.terms @> ${termsOf(typed)}::text[]`;

/** The digits that a number holds, however it was typed: whole or in part, with its country code or a leading zero. */
function phoneDigits(typed: string): string | undefined {
  const plain = fold(typed);
  if (!/^[\d\s+()./\p{Pd}]+$/u.test(plain)) return undefined;
  const whole = /^(\+|00)/.test(plain) ? Phone.safeParse(plain).data : undefined;
  const digits = (whole ?? plain).replace(/\D/g, '').replace(/^0+/, '');
  return digits.length >= LEAST_DIGITS ? digits : undefined;
}
