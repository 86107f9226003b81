import { joined, string } from '../../connectors/fields.ts';
import type { LeadInput } from '../../contract/lead.ts';
import type { Referral } from '../../contract/message.ts';
import type { Tx } from '../../platform/database/database.ts';
import { toJson } from '../../platform/database/tables.ts';
import { newId } from '../../platform/ids.ts';
import type { Queue } from '../../platform/queue.ts';
import { audit } from '../audit/audit.ts';
import { takeTurn } from '../consultants/assignment.ts';
import { requestSync } from '../crm/sync-state.ts';
import { emitEvent } from '../events/events.ts';
import { getWorkspace } from '../workspaces/workspaces.ts';
import { readEmail, readingsOfPhone, vouchedPhone } from './contact.ts';
import { type FullLead, type Lead, notesOf, selectLeads, toLead } from './leads.ts';
import { DETAILS, type Details } from './tables.ts';

/** Who an entry is about, and what their channel says of them. */
export interface Source {
  personId: string;
  conversationId: string;
  profileName?: string;
  /** A `wa_id` or E.164. */
  whatsAppPhone?: string;
  now: number;
}

interface Capture extends Source {
  input: LeadInput;
  referral?: Referral;
  language: string;
  /** Who the customer was told would be in touch. A lead that has a consultant keeps theirs. */
  consultantId?: string;
}

/** Files a person's lead, or enriches the one that they have. A call that repeats an earlier one changes nothing. */
export async function recordLead(tx: Tx, queue: Queue, capture: Capture): Promise<Lead> {
  const { personId, conversationId, input, language } = capture;
  const { temperature } = input;
  await tx.lock(`lead ${personId}`);
  const ofPerson = selectLeads(tx).where('personId', '=', personId);
  const before = await ofPerson.executeTakeFirst();
  const whatsAppPhone = vouchedPhone(capture.whatsAppPhone) ?? before?.whatsAppPhone ?? undefined;
  const { learned, text } = await readInput(tx, input, whatsAppPhone, before);

  const consultantId = before?.consultantName
    ? before.consultantId
    : await takeTurn(tx, { service: learned.service ?? before?.service ?? undefined, language }, capture.consultantId);
  const known = { temperature, consultantId, whatsAppPhone: whatsAppPhone ?? null };
  if (before && Object.keys(learned).length === 0 && (await isRepeat(tx, before, known, text))) return toLead(before);

  const at = new Date(capture.now);
  const referral = before?.referral ?? capture.referral;
  const row = {
    ...learned,
    ...known,
    conversationId,
    language,
    profileName: string(capture.profileName),
    referral: referral && toJson(referral),
    updatedAt: at,
  };
  const { id } = await tx
    .insertInto('leads')
    .values({ ...row, personId, createdAt: at })
    .onConflict((conflict) => conflict.column('personId').doUpdateSet(row))
    .returning('id')
    .executeTakeFirstOrThrow();
  const reason = string(input.reason);
  await tx
    .insertInto('leadNotes')
    .values({ id: newId(), leadId: id, temperature, reason, text, learned: toJson(learned), at })
    .execute();

  const lead = toLead(await ofPerson.executeTakeFirstOrThrow());
  const type = before ? 'lead.updated' : 'lead.created';
  await requestSync(tx, queue, id);
  await emitEvent(tx, queue, type, { ...lead, conversationId, whatsAppPhone, language, referral, reason, note: text });
  await audit(tx, 'agent', type, id, { temperature, fields: Object.keys(learned) });
  return lead;
}

/** A number or an address that cannot be read for certain is kept in the note, as it was typed. */
async function readInput(tx: Tx, input: LeadInput, whatsAppPhone: string | undefined, before?: FullLead) {
  const phones = input.phone ? readingsOfPhone(input.phone, whatsAppPhone, (await getWorkspace(tx)).timezone) : [];
  const given = { ...input, typedPhone: phones[0], email: input.email && readEmail(input.email) };
  const learned: Details = {};
  for (const field of DETAILS) {
    const value = string(given[field]);
    if (value && value !== before?.[field]) learned[field] = value;
  }
  const lines = [
    input.note,
    input.phone && phones.length !== 1 && `Phone, as typed: ${input.phone}`,
    input.email && !given.email && `Email, as typed: ${input.email}`,
  ];
  return { learned, text: joined(lines, '\n') || undefined };
}

async function isRepeat(tx: Tx, before: FullLead, known: Partial<FullLead>, text?: string): Promise<boolean> {
  if (Object.entries(known).some(([field, value]) => before[field as keyof FullLead] !== value)) return false;
  return !text || (await notesOf(tx, before.id)).at(-1)?.text === text;
}
