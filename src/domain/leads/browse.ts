import { type Expression, type SqlBool, sql } from 'kysely';
import { isAtLeast } from '../../contract/api/endpoint.ts';
import type { LeadFilter, SyncState } from '../../contract/api/leads.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { fold } from '../../platform/text.ts';
import { isBefore, type Position } from '../inbox/position.ts';
import { type Viewer, visibleConversations } from '../inbox/visibility.ts';
import { type FullLead, notesOf, selectLeads, toLead } from './leads.ts';

const SYNC = sql<SyncState>`case
  when crm_failure is not null then 'failed'
  when due_at is not null then 'pending'
  when synced_at is null or synced_at < updated_at then 'unsent'
  else 'synced' end`;

/** A lead or an application is seen by whoever may see its conversation. With none left, only admins see it. */
export function isVisible(tx: Tx, viewer: Viewer, table: 'leads' | 'applications'): Expression<SqlBool> {
  if (isAtLeast(viewer.role, 'admin')) return sql`true`;
  const own = sql<boolean>`c.id = ${sql.table(table)}.conversation_id`;
  return sql`exists ${visibleConversations(tx, viewer).select('c.id').where(own)}`;
}

function matches(search: string): Expression<SqlBool> {
  const typed = fold(search);
  const isNumber = /^[\d\s+()-]+$/.test(typed);
  const parts = isNumber ? [typed.replace(/\D/g, '').replace(/^0+/, '')] : typed.split(/\s+/);
  return sql`${sql.join(
    parts.map((part) => sql`strpos(folded_text, ${part}) > 0`),
    sql` and `,
  )}`;
}

function visibleLeads(tx: Tx, viewer: Viewer, { temperature, consultant, sync, search }: LeadFilter = {}) {
  let leads = selectLeads(tx)
    .select(SYNC.as('sync'))
    .where(isVisible(tx, viewer, 'leads'));
  if (temperature) leads = leads.where('temperature', '=', temperature);
  if (consultant) {
    leads = leads.where('consultants.id', 'is not distinct from', consultant === 'none' ? null : consultant);
  }
  if (sync) leads = leads.where(SYNC, '=', sync);
  return search ? leads.where(matches(search)) : leads;
}

const shown = <Row extends FullLead>(row: Row) => ({
  ...row,
  name: row.knownAs,
  consultant: toLead(row).consultant ?? null,
});

/** Latest first. */
export async function listLeads(tx: Tx, viewer: Viewer, filter: LeadFilter, limit: number, before?: Position) {
  const rows = await visibleLeads(tx, viewer, filter)
    .where(isBefore('leads.updatedAt', 'leads.id', before))
    .orderBy('leads.updatedAt', 'desc')
    .orderBy('leads.id', 'desc')
    .limit(limit)
    .execute();
  return rows.map(shown);
}

export async function countLeads(tx: Tx, viewer: Viewer, filter: LeadFilter, since = new Date(0)) {
  const groups = await tx
    .selectFrom(visibleLeads(tx, viewer, filter).where('leads.createdAt', '>=', since).as('visible'))
    .select(['temperature', 'sync', sql<number>`count(*)::integer`.as('count')])
    .groupBy(['temperature', 'sync'])
    .execute();
  const temperatures = { hot: 0, warm: 0, cold: 0 };
  const syncs = { synced: 0, pending: 0, failed: 0, unsent: 0 };
  for (const { temperature, sync, count } of groups) {
    temperatures[temperature] += count;
    syncs[sync] += count;
  }
  return { temperatures, syncs };
}

/** What the viewer may not see is refused exactly as what does not exist. */
export async function openLead(tx: Tx, viewer: Viewer, id: string) {
  const row = await visibleLeads(tx, viewer).where('leads.id', '=', id).executeTakeFirst();
  if (!row) throw new Refusal('There is no such lead, or a colleague has its conversation.', 'not-found');
  return { ...shown(row), nextTryAt: row.tries > 0 ? row.dueAt : null, notes: (await notesOf(tx, id)).reverse() };
}
