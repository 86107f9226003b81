import { type Generated, sql } from 'kysely';
import { string } from '../../connectors/fields.ts';
import type { Application } from '../../contract/api/leads.ts';
import type { ApplicationInput } from '../../contract/lead.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Queue } from '../../platform/queue.ts';
import { raiseAlert } from '../alerts/alerts.ts';
import { audit } from '../audit/audit.ts';
import { getRecruiter } from '../crm/settings.ts';
import { addEvent, emitEvent } from '../events/events.ts';
import { isBefore, type Position } from '../inbox/position.ts';
import type { Viewer } from '../inbox/visibility.ts';
import { isVisible } from '../leads/browse.ts';
import { readEmail, vouchedPhone } from '../leads/contact.ts';
import type { Source } from '../leads/record.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    applications: {
      id: Generated<string>;
      personId: string;
      conversationId: string | null;
      name: string | null;
      profileName: string | null;
      phone: string | null;
      email: string | null;
      role: string | null;
      notes: string[];
      cvFileId: string | null;
      createdAt: Date;
      updatedAt: Date;
    };
  }
}

interface Filing extends Source {
  input: ApplicationInput;
  cvFileId?: string;
}

/** Files a person's application, or enriches the one that they have. The recruiter hears of it, and of each new CV. */
export async function fileApplication(tx: Tx, queue: Queue, filing: Filing): Promise<void> {
  const { personId, conversationId, input, cvFileId } = filing;
  await tx.lock(`application ${personId}`);
  const before = await tx.selectFrom('applications').selectAll().where('personId', '=', personId).executeTakeFirst();
  const email = input.email ? readEmail(input.email) : undefined;
  const written = [input.note, input.email && !email && `Email, as typed: ${input.email}`];
  const notes = [...new Set([...(before?.notes ?? []), ...written.flatMap((note) => string(note) ?? [])])];
  const phone = vouchedPhone(filing.whatsAppPhone);
  const details = { name: string(input.name), role: string(input.role), email, phone, cvFileId };
  const learned = (Object.keys(details) as (keyof typeof details)[]).filter(
    (field) => details[field] && details[field] !== before?.[field],
  );
  if (learned.length === 0 && notes.length === before?.notes.length) return;

  const at = new Date(filing.now);
  const row = { ...details, notes, conversationId, profileName: string(filing.profileName), updatedAt: at };
  const filed = await tx
    .insertInto('applications')
    .values({ ...row, personId, createdAt: at })
    .onConflict((conflict) => conflict.column('personId').doUpdateSet(row))
    .returning(({ fn }) => ['id', fn.coalesce('name', 'profileName').as('name'), 'phone', 'email', 'role', 'cvFileId'])
    .executeTakeFirstOrThrow();

  const type = before ? 'application.updated' : 'application.created';
  const data = { ...filed, notes, conversationId };
  await emitEvent(tx, queue, type, data);
  if (!before || learned.includes('cvFileId')) {
    const text = `It is under Leads, ${filed.cvFileId ? 'with a new CV' : 'with no CV yet'}.`;
    await raiseAlert(tx, { kind: 'application', subject: filed.id, text });
    if (await getRecruiter(tx)) await addEvent(tx, queue, null, type, data);
  }
  await audit(tx, 'agent', type, filed.id, { fields: learned });
  tx.signal('leads');
}

/** Latest first. */
export function listApplications(tx: Tx, viewer: Viewer, limit: number, before?: Position) {
  const cv = sql<Application['cv']>`(
    select jsonb_build_object('id', id, 'conversationId', conversation_id, 'name', name) from files where id = cv_file_id)`;
  return tx
    .selectFrom('applications')
    .select(['id', 'conversationId', 'phone', 'email', 'role', 'notes', 'updatedAt', cv.as('cv')])
    .select(({ fn }) => fn.coalesce('name', 'profileName').as('name'))
    .where(isVisible(tx, viewer, 'applications'))
    .where(isBefore('updatedAt', 'id', before))
    .orderBy('updatedAt', 'desc')
    .orderBy('id', 'desc')
    .limit(limit)
    .execute();
}
