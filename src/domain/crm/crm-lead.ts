import { DateTime } from 'luxon';
import type { CrmLead, CrmNote } from '../../connectors/crm/crm.ts';
import { joined } from '../../connectors/fields.ts';
import { DETAIL_LABELS } from '../../contract/lead.ts';
import type { Tx } from '../../platform/database/database.ts';
import { listConsultants } from '../consultants/consultants.ts';
import { type FullLead, notesOf } from '../leads/leads.ts';
import { type CrmLink, DETAILS, type NoteRow } from '../leads/tables.ts';
import { getWorkspace } from '../workspaces/workspaces.ts';

const NAMELESS = 'WhatsApp lead';

/** The lead as a CRM is given it, with the IDs of its notes. With no link, all of it is new. */
export async function toCrmLead(tx: Tx, lead: FullLead, link: CrmLink | undefined) {
  const { timezone } = await getWorkspace(tx);
  const notes = await notesOf(tx, lead.id);
  const consultant = (await listConsultants(tx)).find(({ id }) => id === lead.consultantId);
  const learned = notes.flatMap(({ learned: { name, email } }) => [name, email]);
  const advert = lead.referral && `Advert: ${joined([lead.referral.headline, lead.referral.url], ' ')}`;
  const crmLead: CrmLead = {
    id: lead.id,
    name: lead.knownAs ?? NAMELESS,
    phones: [...new Set([lead.whatsAppPhone, lead.typedPhone])].filter((phone) => phone !== null),
    email: lead.email ?? undefined,
    ownerId: consultant?.crmUser || undefined,
    temperature: lead.temperature,
    isRegraded: link?.temperature !== lead.temperature,
    notes: notes.map((note, index) => ({
      ...toCrmNote(note, timezone, index === 0 ? advert : null),
      isNew: !(note.synced && link?.temperature),
    })),
    written: [NAMELESS, lead.profileName, ...learned].filter((value) => typeof value === 'string'),
  };
  return { lead: crmLead, noteIds: notes.map(({ id }) => id) };
}

function toCrmNote(note: NoteRow, zone: string, advert: string | null): Omit<CrmNote, 'isNew'> {
  const { id, temperature, text, reason, learned, at } = note;
  const details = DETAILS.map((field) => learned[field] && `${DETAIL_LABELS[field]}: ${learned[field]}`);
  const said = joined([text, ...details, reason && `Why: ${reason}`, advert], ' · ');
  const day = DateTime.fromJSDate(at, { zone }).toFormat('d LLL yyyy HH:mm', { locale: 'en' });
  return {
    text: `[${temperature.toUpperCase()}] ${said} · ${day}`.replace(/\s+/g, ' ').replace('] · ', '] '),
    signature: `(Foyer ${id.slice(-8)})`,
    at,
  };
}
