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
type LinkKind = keyof typeof LINKS;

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

/** One for each kind of channel. WhatsApp's user ID stands in only for a number that is hidden. */
export async function linkedAccounts(tx: Tx, memberId: string): Promise<{ kind: LinkKind; name: string }[]> {
  const links = await linksOf(tx, memberId);
  return (Object.keys(LINKS) as LinkKind[]).flatMap((kind) => {
    const [name] = LINKS[kind].flatMap((known) => links.find((each) => each.kind === known)?.value ?? []);
    return name ? [{ kind, name }] : [];
  });
}

/** A member's WhatsApp user ID has come with another number than theirs, which has to be linked anew. */
export async function cutIfNumberChanged(tx: Tx, { id, memberId }: Person, claimed: Identity[]): Promise<boolean> {
  const phonesIn = (identities: Identity[]) => identities.flatMap(({ kind, value }) => (kind === 'phone' ? value : []));
  const [phone] = phonesIn(claimed);
  if (!memberId || !phone || phonesIn(await linksOf(tx, memberId)).join() === phone) return false;
  await cutLink(tx, id, 'whatsapp');
  tx.signal('members', memberId);
  return true;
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
