import { sql } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';

interface Filter {
  /** Of the actions, such as "channel". */
  nouns?: string[];
  search?: string;
  /** An entry's ID. */
  before?: number;
}

/** Newest first. */
export function listAuditLog(tx: Tx, matterIds: string[], { nouns, search, before }: Filter, limit: number) {
  let entries = tx.selectFrom('auditLog').selectAll().orderBy('id', 'desc').limit(limit);
  entries = entries.where(sql<boolean>`(matter_id is null or matter_id = any(${matterIds}))`);
  if (before) entries = entries.where('id', '<', before);
  if (nouns) entries = entries.where(sql`split_part(action, '.', 1)`, 'in', nouns);
  if (search) {
    entries = entries.where(sql`strpos(lower(concat_ws(' ', actor, action, subject)), lower(${search}))`, '>', 0);
  }
  return entries.execute();
}
