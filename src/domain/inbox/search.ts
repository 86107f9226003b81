import { type Expression, type SqlBool, sql } from 'kysely';
import { Phone } from '../../contract/basics.ts';
import { fold, words } from '../../platform/text.ts';
import { termsOf } from '../conversations/messages.ts';

const LEAST_DIGITS = 4;

/** Whether the conversation `c` is with someone of this name or number. */
export function isWithPerson(typed: string): Expression<SqlBool> {
  // A name can be all emoji.
  const names = words(typed).length > 0 ? words(typed) : [typed];
  const named = names.map((name) => sql`strpos(folded(name), ${name}) > 0`);
  const digits = phoneDigits(typed);
  return digits
    ? sql`c.person_id in (select person_id from identities where kind = 'phone' and strpos(value, ${digits}) > 0)`
    : sql`c.person_id in (select id from people where ${sql.join(named, sql` and `)})`;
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
