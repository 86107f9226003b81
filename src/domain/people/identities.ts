import type { Identity, IdentityChange } from '../../connectors/channel.ts';
import type { Tx } from '../../platform/database/database.ts';
import { toJson } from '../../platform/database/tables.ts';
import { type Actor, audit } from '../audit/audit.ts';
import type { Member } from '../members/members.ts';
import { mergePeople } from './merge.ts';
import { identify, type Person } from './people.ts';

const WHATSAPP_KINDS: Identity['kind'][] = ['phone', 'whatsapp-user'];

/** Makes this the member's only WhatsApp number. With none, it unlinks the one they had. */
export async function setMemberPhone(tx: Tx, actor: Actor, member: Member, phone: Identity | undefined): Promise<void> {
  const person = await personOf(tx, member);
  const unlinked = await unlinkWhatsApp(tx, person.id);
  if (phone) {
    const [holder] = await holdersOf(tx, [phone]);
    // The number's WhatsApp user ID would lead back to whoever held it.
    if (holder?.memberId) await unlinkWhatsApp(tx, holder.id);
    else if (holder) await mergePeople(tx, [person, holder]);
    await tx
      .insertInto('identities')
      .values({ ...phone, personId: person.id })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  if (phone || unlinked) await audit(tx, actor, phone ? 'phone.linked' : 'phone.unlinked', member.email);
}

/** A customer keeps their history under the new number. A member's new number has to be linked again. */
export async function changeIdentity(tx: Tx, channelId: string, change: IdentityChange, now: number): Promise<void> {
  const before = await holdersOf(tx, change.previous);
  const member = before.find((person) => person.memberId);
  if (member) await unlinkWhatsApp(tx, member.id);
  if (member || before.length === 0) return;

  const [after = []] = await identify(tx, [{ workspaceId: tx.workspaceId, identities: change.sender.identities }]);
  const person = await mergePeople(tx, [...before, ...after]);
  // Old user IDs stay, for late events. An old phone goes, as it will be given to someone else.
  const phones = change.sender.identities.filter(({ kind }) => kind === 'phone').map(({ value }) => value);
  await tx
    .deleteFrom('identities')
    .where((identity) => identity.and({ personId: person.id, kind: 'phone' }))
    .where('value', 'not in', ['', ...phones])
    .execute();
  await tx
    .updateTable('recipients')
    .set({ address: toJson(change.sender.address), addressAt: new Date(now) })
    .where((recipient) => recipient.and({ personId: person.id, channelId }))
    .execute();
}

export function personOf(tx: Tx, member: Member): Promise<Person> {
  return tx
    .insertInto('people')
    .values({ memberId: member.id, name: member.name })
    .onConflict((conflict) => conflict.column('memberId').doUpdateSet({ name: member.name }))
    .returning(['id', 'memberId'])
    .executeTakeFirstOrThrow();
}

function holdersOf(tx: Tx, identities: Identity[]): Promise<Person[]> {
  return tx
    .selectFrom('identities')
    .innerJoin('people', 'id', 'personId')
    .select(['id', 'memberId'])
    .where((row) => row.or(identities.map(({ kind, value }) => row.and({ kind, value }))))
    .execute();
}

async function unlinkWhatsApp(tx: Tx, personId: string): Promise<boolean> {
  const linked = tx.deleteFrom('identities').where('personId', '=', personId).where('kind', 'in', WHATSAPP_KINDS);
  return (await linked.returning('kind').execute()).length > 0;
}
