import type { Audience } from '../../contract/knowledge.ts';
import type { Actor } from '../audit/audit.ts';
import type { Member } from '../members/members.ts';

/** Whose access a read of documents goes by. */
export interface Reader {
  role: 'customer' | 'member';
}

/** Who changes a document: they can change only what they may read. */
export interface Editor {
  actor: Actor;
  reader: Reader;
}

/** Every member reads alike, whatever their role. */
export const readerOf = (_member: Pick<Member, 'email'>): Reader => ({ role: 'member' });

export const editorOf = (member: Pick<Member, 'email'>): Editor => ({ actor: member.email, reader: readerOf(member) });

/** The one rule of who may see a document, in lists, details, searches and turns alike. */
export function mayRead(reader: Reader, document: { audience: Audience }): boolean {
  return reader.role === 'member' || document.audience === 'customers';
}
