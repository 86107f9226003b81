import { sql } from 'kysely';
import type { Temperature } from '../../contract/lead.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { NoteRow } from './tables.ts';

export interface Lead {
  id: string;
  /** The name that they gave, or else that of their profile. */
  name?: string;
  /** The number that they typed, or else their WhatsApp number. */
  phone?: string;
  email?: string;
  service?: string;
  budget?: string;
  timeline?: string;
  temperature: Temperature;
  consultant?: { id: string; name: string };
  updatedAt: Date;
}

/** What an agent is told of a lead. */
export type KnownLead = Partial<
  Record<'name' | 'phone' | 'email' | 'service' | 'budget' | 'timeline', string | null>
> & {
  temperature?: Temperature;
  consultant?: { name: string };
};

const LATEST_OF_MEMBER = 20;

/** Leads with their consultant. */
export function selectLeads(tx: Tx) {
  return tx
    .selectFrom('leads')
    .leftJoin('consultants', (join) => join.onRef('consultants.id', '=', 'consultantId').on('enabled', '=', true))
    .selectAll('leads')
    .select(sql<string | null>`consultants.settings ->> 'name'`.as('consultantName'));
}

export type FullLead = Awaited<ReturnType<ReturnType<typeof selectLeads>['execute']>>[number];

export function toLead(row: FullLead): Lead {
  const { consultantId, consultantName } = row;
  return {
    id: row.id,
    name: row.knownAs ?? undefined,
    phone: row.phone ?? undefined,
    email: row.email ?? undefined,
    service: row.service ?? undefined,
    budget: row.budget ?? undefined,
    timeline: row.timeline ?? undefined,
    temperature: row.temperature,
    consultant: consultantId && consultantName ? { id: consultantId, name: consultantName } : undefined,
    updatedAt: row.updatedAt,
  };
}

export async function leadOf(tx: Tx, personId: string): Promise<Lead | undefined> {
  const row = await selectLeads(tx).where('personId', '=', personId).executeTakeFirst();
  return row && toLead(row);
}

/** The latest leads of the consultant with this email. */
export async function leadsOfMember(tx: Tx, email: string): Promise<Lead[]> {
  const rows = await selectLeads(tx)
    .where(sql`consultants.settings ->> 'email'`, '=', email.toLowerCase())
    .orderBy('updatedAt', 'desc')
    .limit(LATEST_OF_MEMBER)
    .execute();
  return rows.map(toLead);
}

/** Oldest first. */
export function notesOf(tx: Tx, leadId: string): Promise<NoteRow[]> {
  return tx.selectFrom('leadNotes').selectAll().where('leadId', '=', leadId).orderBy('at').orderBy('id').execute();
}

/** For a query on another table, given its column that holds a person's ID. */
export const temperatureOf = (personId: string) =>
  sql<Temperature | null>`(select temperature from leads where person_id = ${sql.ref(personId)})`;
