import { sql } from 'kysely';
import type { Identity } from '../../connectors/channel.ts';
import type { Tx } from '../../platform/database/database.ts';
import { type Actor, audit } from '../audit/audit.ts';
import type { Member } from '../members/members.ts';
import { mergePeople } from './merge.ts';
import { holdersOf, type Person } from './people.ts';

/** The identities by which each kind of channel knows a member. */
const LINKS = { whatsapp: ['phone', 'whatsapp-user'], slack: ['slack-user'] } satisfies Record<
  string,
  Identity['kind'][]
>;
export type LinkKind = keyof typeof LINKS;

export function personOf(tx: Tx, member: Member): Promise<Person> {
  return tx
    .insertInto('people')
    .values({ memberId: member.id, name: member.name })
    .onConflict((conflict) => conflict.column('memberId').doUpdateSet({ name: member.name }))
    .returning(['id', 'memberId'])
    .executeTakeFirstOrThrow();
}

export function linksOf(tx: Tx, memberId: string): Promise<Identity[]> {
  return tx
    .selectFrom('identities')
    .innerJoin('people', 'id', 'personId')
    .select(['kind', 'value'])
    .where('memberId', '=', memberId)
    .execute();
}

/** Makes this the member's only account on its kind of channel. */
export async function link(tx: Tx, actor: Actor, member: Member, identities: Identity[]): Promise<Person> {
  const kind = identities.some((identity) => identity.kind === 'slack-user') ? 'slack' : 'whatsapp';
  const person = await personOf(tx, member);
  const holders = await holdersOf(tx, identities);
  // A number's WhatsApp user ID would lead back to whoever held it.
  for (const { id } of [person, ...holders.filter((holder) => holder.memberId)]) await cutLink(tx, id, kind);
  await mergePeople(tx, [person, ...holders]);
  await tx
    .insertInto('identities')
    .values(identities.map((identity) => ({ ...identity, personId: person.id })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await audit(tx, actor, 'link.added', member.email, { kind });
  tx.signal('members', member.id);
  return person;
}

export async function unlink(tx: Tx, actor: Actor, member: Member, kind: LinkKind): Promise<void> {
  const { id } = await personOf(tx, member);
  if (await cutLink(tx, id, kind)) await audit(tx, actor, 'link.revoked', member.email, { kind });
  tx.signal('members', member.id);
}

/** Without its address, a reply that is still on its way is not sent either. */
export async function cutLink(tx: Tx, personId: string, kind: LinkKind): Promise<boolean> {
  await tx
    .updateTable('recipients')
    .set({ address: null })
    .where('personId', '=', personId)
    .where('channelId', 'in', tx.selectFrom('channels').select('id').where(sql<string>`settings ->> 'kind'`, '=', kind))
    .execute();
  const linked = tx.deleteFrom('identities').where('personId', '=', personId).where('kind', 'in', LINKS[kind]);
  return (await linked.returning('kind').execute()).length > 0;
}
