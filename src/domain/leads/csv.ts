import { stringify } from 'csv-stringify/sync';
import { sql } from 'kysely';
import { DateTime } from 'luxon';
import type { LeadFilter } from '../../contract/api/leads.ts';
import { takingBreaks } from '../../platform/breaks.ts';
import { chunks } from '../../platform/chunks.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { shorten } from '../../platform/text.ts';
import type { Viewer } from '../inbox/visibility.ts';
import { listLeads } from './browse.ts';

const MOST_ROWS = 50_000;
const ROWS_AT_ONCE = 200;
const FORMAT = { quoted: true, escape_formulas: true, record_delimiter: 'windows' } as const;
/** The most that a spreadsheet holds in a cell. */
const CELL_LIMIT = 32_000;

/** The byte-order mark makes Excel read Arabic, and a cell that would be a formula starts with an apostrophe. */
export async function leadsAsCsv(tx: Tx, viewer: Viewer, filter: LeadFilter, zone: string): Promise<string> {
  const leads = await listLeads(tx, viewer, filter, MOST_ROWS + 1);
  if (leads.length > MOST_ROWS) {
    throw new Refusal('An export holds up to 50,000 leads. Narrow it with a filter.', 'too-large');
  }
  const notes = await latestNotesFirst(tx, leads);
  const time = (at: Date) => DateTime.fromJSDate(at, { zone }).toFormat('yyyy-MM-dd HH:mm');
  const columns: Record<string, (lead: (typeof leads)[number]) => string | null | undefined> = {
    Temperature: (lead) => lead.temperature,
    Name: (lead) => lead.name,
    Phone: (lead) => lead.phone,
    WhatsApp: (lead) => lead.whatsAppPhone,
    Email: (lead) => lead.email,
    Service: (lead) => lead.service,
    Budget: (lead) => lead.budget,
    Timeline: (lead) => lead.timeline,
    Consultant: (lead) => lead.consultantName,
    Language: (lead) => lead.language,
    Advert: (lead) => lead.referral?.headline,
    Notes: (lead) => shorten(notes.get(lead.id) ?? '', CELL_LIMIT),
    Filed: (lead) => time(lead.createdAt),
    Updated: (lead) => time(lead.updatedAt),
  };
  const takeBreak = takingBreaks();
  const parts = [stringify([Object.keys(columns)], { ...FORMAT, bom: true })];
  for (const some of chunks(leads, ROWS_AT_ONCE)) {
    const rows = some.map((lead) => Object.values(columns).map((cellOf) => cellOf(lead)));
    parts.push(stringify(rows, FORMAT));
    await takeBreak();
  }
  return parts.join('');
}

async function latestNotesFirst(tx: Tx, leads: { id: string }[]): Promise<Map<string, string>> {
  const rows = await tx
    .selectFrom('leadNotes')
    .select([
      'leadId',
      sql<string>`string_agg(concat('[', upper(temperature), '] ', text), e'\n' order by at desc, id desc)`.as('notes'),
    ])
    .where(sql<boolean>`lead_id = any(${leads.map(({ id }) => id)}::uuid[])`)
    .where('text', 'is not', null)
    .groupBy('leadId')
    .execute();
  return new Map(rows.map(({ leadId, notes }) => [leadId, notes]));
}
