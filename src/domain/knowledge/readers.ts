import { isAtLeast } from '../../contract/api/endpoint.ts';
import type { Audience } from '../../contract/knowledge.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Actor } from '../audit/audit.ts';
import { type Matter, mattersOf, ownMatter } from '../matters/matters.ts';
import type { Member } from '../members/members.ts';

/** Whose access a read of documents goes by. */
export interface Reader {
  role: 'customer' | 'member';
  /** The matters whose documents are read besides the general ones. */
  matterIds: string[];
}

export const CUSTOMER: Reader = { role: 'customer', matterIds: [] };

/** Who changes a document: they can change only what they may read. */
export interface Editor {
  memberId: string;
  actor: Actor;
  reader: Reader;
  isAdmin: boolean;
  /** Their own. */
  matters: Matter[];
}

type Matters = { values(): Iterable<Matter> };

/** Every member reads alike, whatever their role: all their own matters, or just the one with this key. */
export function readerOf(matters: Matters, member: Member, only?: string): Reader {
  const read = only ? [ownMatter(matters.values(), member.id, only)] : mattersOf(matters.values(), member.id);
  return { role: 'member', matterIds: read.map(({ id }) => id) };
}

export const editorOf = (matters: Matters, member: Member): Editor => ({
  memberId: member.id,
  actor: member.email,
  reader: readerOf(matters, member),
  isAdmin: isAtLeast(member.role, 'admin'),
  matters: mattersOf(matters.values(), member.id),
});

/** The one rule of who may see a document, in lists, details, searches and turns alike. */
export function mayRead(
  { role, matterIds }: Reader,
  { audience, restricted, matterId }: { audience: Audience; restricted: boolean; matterId: string | null },
): boolean {
  if (matterId) return role === 'member' && matterIds.includes(matterId);
  return role === 'member' || (audience === 'customers' && !restricted);
}

/** A matter's documents are kept by its members, and the general ones by admins. */
export function requireKeeper({ isAdmin, matters }: Editor, matter: string | null | undefined): void {
  if (!matter && !isAdmin) throw new Refusal('Outside a matter, this needs the role admin.', 'forbidden');
  if (matter && !matters.some(({ key }) => key === matter)) throw new Refusal('There is no such matter.', 'not-found');
}
