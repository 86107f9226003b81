import type { IdentityChange } from '../../connectors/channel.ts';
import type { Tx } from '../../platform/database/database.ts';
import { toJson } from '../../platform/database/tables.ts';
import { cutLink } from './links.ts';
import { mergePeople } from './merge.ts';
import { holdersOf, identify } from './people.ts';

/** A customer keeps their history under the new number. A member's new number has to be linked again. */
export async function changeIdentity(tx: Tx, channelId: string, change: IdentityChange, now: number): Promise<void> {
  const before = await holdersOf(tx, change.previous);
  const member = before.find((person) => person.memberId);
  if (member) await cutLink(tx, member.id, 'whatsapp');
  if (member || before.length === 0) return;

  const { identities } = change.sender;
  const [after = []] = await identify(tx, [{ workspaceId: tx.workspaceId, channelId, identities }]);
  const person = await mergePeople(tx, [...before, ...after]);
  // Old user IDs stay, for late events. An old phone goes, as it will be given to someone else.
  const phones = identities.filter(({ kind }) => kind === 'phone').map(({ value }) => value);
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
