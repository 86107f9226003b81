import { sql } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';
import { moveAlerts } from '../alerts/alerts.ts';
import { foldLeads } from '../leads/fold.ts';
import type { Person } from './people.ts';

/** Folds the records of one human into a member's if there is one, else into the first. Members are never folded. */
export async function mergePeople(tx: Tx, people: Person[]): Promise<Person> {
  const kept = people.find((person) => person.memberId) ?? (people[0] as Person);
  for (const id of new Set(people.filter((person) => !person.memberId).map((person) => person.id))) {
    if (id !== kept.id) await fold(tx, id, kept.id);
  }
  return kept;
}

async function fold(tx: Tx, from: string, into: string): Promise<void> {
  // Whatever is being stored for them finishes first; what comes later fails, and is delivered again.
  // Recipients come first, as they do for a message and for a reply.
  await tx
    .selectFrom('recipients')
    .select('personId')
    .where('personId', 'in', [from, into])
    .orderBy('personId')
    .forUpdate()
    .execute();
  await tx.selectFrom('people').select('id').where('id', '=', from).forUpdate().execute();
  await tx.selectFrom('conversations').select('id').where('personId', 'in', [from, into]).forUpdate().execute();

  await foldLeads(tx, from, into);
  const twins = await sql<{ from: string; into: string }>`
    update conversations kept set
      revision = kept.revision + 1,
      message_count = kept.message_count + twin.message_count,
      handoff_at = least(kept.handoff_at, twin.handoff_at),
      handoff_reason = coalesce(kept.handoff_reason, twin.handoff_reason),
      handoff_due_at = greatest(kept.handoff_due_at, twin.handoff_due_at),
      handed_back_at = greatest(kept.handed_back_at, twin.handed_back_at),
      staff_at = greatest(kept.staff_at, twin.staff_at),
      held_at = greatest(kept.held_at, twin.held_at),
      assignee_id = coalesce(kept.assignee_id, twin.assignee_id),
      attention = coalesce(kept.attention, twin.attention),
      heard_at = greatest(kept.heard_at, twin.heard_at),
      active_at = greatest(kept.active_at, twin.active_at)
    from conversations twin
    where kept.person_id = ${into} and twin.person_id = ${from}
      and (kept.agent_id, kept.mode, kept.matter_id) is not distinct from (twin.agent_id, twin.mode, twin.matter_id)
    returning twin.id as "from", kept.id as "into"`.execute(tx);
  for (const twin of twins.rows) {
    for (const table of ['messages', 'files', 'openCalls', 'notes', 'turns', 'deliveries'] as const) {
      await tx.updateTable(table).set({ conversationId: twin.into }).where('conversationId', '=', twin.from).execute();
    }
    await moveAlerts(tx, twin.from, twin.into);
    await tx.deleteFrom('conversations').where('id', '=', twin.from).execute();
  }

  await sql`
    insert into recipients as kept (person_id, channel_id, address, address_at, heard_at)
    select ${into}, channel_id, address, address_at, heard_at from recipients where person_id = ${from}
    on conflict (person_id, channel_id) do update set heard_at = greatest(kept.heard_at, excluded.heard_at)`.execute(
    tx,
  );
  for (const table of ['conversations', 'identities', 'deliveries'] as const) {
    await tx.updateTable(table).set({ personId: into }).where('personId', '=', from).execute();
  }
  await sql`
    update people kept set opted_out_at = coalesce(kept.opted_out_at, twin.opted_out_at)
    from people twin where kept.id = ${into} and twin.id = ${from}`.execute(tx);
  await tx.deleteFrom('people').where('id', '=', from).execute();
}
