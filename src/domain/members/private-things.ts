import { sql } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { getWorkspace } from '../workspaces/workspaces.ts';
import type { Member } from './members.ts';

/**
 * Whoever redeems a member's invitation becomes them, and whoever makes one can keep it. So once a member has anything
 * that no admin may read, only the command line can invite them.
 */
export async function refuseIfHasPrivateThings(tx: Tx, { id, email }: Pick<Member, 'id' | 'email'>): Promise<void> {
  const { rows } = await sql`
    select from matter_members where member_id = ${id}
    union all select from api_keys where member_id = ${id}
    union all select from people p join identities i on i.person_id = p.id where p.member_id = ${id}
    union all select from people p join conversations c on c.person_id = p.id where p.member_id = ${id}
    union all select from conversations where mode = 'practice' and practice ->> 'by' = ${id}
    limit 1`.execute(tx);
  if (rows.length === 0) return;
  const { slug } = await getWorkspace(tx);
  throw new Refusal(
    `${email} has matters, an API key, a linked chat account or conversations, so their link must come from the server. ` +
      'Whoever runs it can make one with: ' +
      `foyer invite ${slug} ${email}`,
    'forbidden',
  );
}
