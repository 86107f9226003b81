import type { Tx } from '../../platform/database/database.ts';
import type { Queue } from '../../platform/queue.ts';

/** Makes a lead or an event due, whatever it was waiting for. */
export const AT_ONCE = { dueAt: new Date(0), wokenAt: null, tries: 0 };

export async function hasCrm(tx: Tx): Promise<boolean> {
  return Boolean(await tx.selectFrom('leadSettings').select('crm').where('crm', 'is not', null).executeTakeFirst());
}

export async function requestSync(tx: Tx, queue: Queue, leadIds: string[]): Promise<void> {
  tx.signal('leads');
  if (leadIds.length === 0 || !(await hasCrm(tx))) return;
  await tx.updateTable('leads').set(AT_ONCE).where('id', 'in', leadIds).execute();
  const jobs = leadIds.map((id) => ({ workspaceId: tx.workspaceId, id }));
  await queue.add(tx, 'crm', jobs);
}
