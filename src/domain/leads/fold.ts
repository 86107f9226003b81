import { sql } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';
import { toJson } from '../../platform/database/tables.ts';
import { AT_ONCE } from '../crm/sync-state.ts';

/** Gives one person's lead and application to another. Call it before the first of them is deleted. */
export async function foldLeads(tx: Tx, from: string, into: string): Promise<void> {
  await joinLeads(tx, from, into);
  await joinApplications(tx, from, into);
  for (const table of ['leads', 'applications']) {
    // Where both spoke to one agent, only the conversation of the person who is kept remains.
    await sql`
      update ${sql.table(table)} entry set person_id = ${into}, conversation_id = coalesce((
        select kept.id from conversations kept left join conversations own on own.id = entry.conversation_id
        where kept.person_id = ${into} and kept.mode = 'customer' and kept.agent_id = coalesce(own.agent_id, kept.agent_id)
        order by kept.active_at desc limit 1
      ), entry.conversation_id)
      where person_id in (${from}, ${into})`.execute(tx);
  }
  tx.signal('leads');
}

const filled = <Row extends object>(row: Row) =>
  Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)) as Partial<Row>;

/** The older lead is kept, with its consultant and its record in the CRM. Details are those given last. */
async function joinLeads(tx: Tx, from: string, into: string): Promise<void> {
  const both = tx.selectFrom('leads').selectAll().where('personId', 'in', [from, into]);
  const [kept, other] = await both.orderBy('createdAt').forUpdate().execute();
  if (!kept || !other) return;
  const latest = kept.updatedAt > other.updatedAt ? { ...other, ...filled(kept) } : { ...kept, ...filled(other) };
  const { id, personId, createdAt, consultantId, referral, crmLink, crmDoubt } = { ...other, ...filled(kept) };

  // A note that went to the other's record has yet to reach this one.
  const synced = kept.crmLink ? false : undefined;
  await tx.updateTable('leadNotes').set({ leadId: id, synced }).where('leadId', '=', other.id).execute();
  await tx.deleteFrom('leads').where('id', '=', other.id).execute();
  await tx
    .updateTable('leads')
    .set({
      ...{ ...latest, personId, id, createdAt, consultantId },
      // The database works these out.
      knownAs: undefined,
      phone: undefined,
      foldedText: undefined,
      referral: referral && toJson(referral),
      crmLink: crmLink && toJson(crmLink),
      crmDoubt: crmDoubt && toJson(crmDoubt),
      ...((crmLink || latest.dueAt) && AT_ONCE),
    })
    .where('id', '=', id)
    .execute();
}

async function joinApplications(tx: Tx, from: string, into: string): Promise<void> {
  const both = tx.selectFrom('applications').selectAll().where('personId', 'in', [from, into]);
  const [earlier, later] = await both.orderBy('updatedAt').forUpdate().execute();
  if (!earlier || !later) return;
  const { id, personId, createdAt } = earlier;
  await tx.deleteFrom('applications').where('id', '=', later.id).execute();
  await tx
    .updateTable('applications')
    .set({ ...filled(later), id, personId, createdAt, notes: [...earlier.notes, ...later.notes] })
    .where('id', '=', id)
    .execute();
}
