import type { CrmError } from '../../connectors/crm/crm.ts';
import type { Tx } from '../../platform/database/database.ts';
import { step } from '../../platform/database/step.ts';
import { toJson } from '../../platform/database/tables.ts';
import type { Queue } from '../../platform/queue.ts';
import { raiseAlert, resolveAlert } from '../alerts/alerts.ts';
import { listConsultants } from '../consultants/consultants.ts';
import type { CrmLink, LeadRow } from '../leads/tables.ts';
import { nextTry, TRIES_BEFORE_ALERT } from './back-off.ts';

/** Makes a lead or an event due, whatever it was waiting for. */
export const AT_ONCE = { dueAt: new Date(0), wokenAt: null, tries: 0 };

/** The IDs that need a job, for each queue. */
export const claimDueSyncs = step<{ workspaceId: string; now: number }, Record<'crm' | 'event', string[]>>(
  'claim_due_syncs',
);

export async function hasCrm(tx: Tx): Promise<boolean> {
  return Boolean(await tx.selectFrom('leadSettings').select('crm').where('crm', 'is not', null).executeTakeFirst());
}

export async function requestSync(tx: Tx, queue: Queue, id: string): Promise<void> {
  tx.signal('leads', id);
  if (!(await hasCrm(tx))) return;
  await tx.updateTable('leads').set(AT_ONCE).where('id', '=', id).execute();
  await queue.add(tx, 'crm', [{ workspaceId: tx.workspaceId, id }]);
}

/** Every lead that has failed, or that was filed while there was no CRM. */
export async function requestAllSyncs(tx: Tx): Promise<number> {
  const { numUpdatedRows } = await tx
    .updateTable('leads')
    .set(AT_ONCE)
    .where(({ or, eb }) =>
      or([eb('syncedAt', 'is', null), eb('syncedAt', '<', eb.ref('updatedAt')), eb('crmFailure', 'is not', null)]),
    )
    .executeTakeFirstOrThrow();
  tx.signal('leads');
  return Number(numUpdatedRows);
}

/** Written before and after a request to create a record, so that a crash leaves a trace of it. */
export async function noteCreation(tx: Tx, id: string, state: Partial<Pick<LeadRow, 'crmDoubt' | 'crmLink'>>) {
  const { crmDoubt, crmLink } = state;
  await tx
    .updateTable('leads')
    .set({ crmDoubt: crmDoubt && toJson(crmDoubt), crmLink: crmLink && toJson(crmLink) })
    .where('id', '=', id)
    .execute();
}

/** A record keeps its owner, so the lead follows it to that consultant. */
export async function finishSync(
  tx: Tx,
  id: string,
  { link, noteIds, ownerId, now }: { link: CrmLink; noteIds: string[]; ownerId?: string; now: number },
): Promise<void> {
  const lead = await tx.selectFrom('leads').selectAll().where('id', '=', id).forUpdate().executeTakeFirst();
  if (!lead) return;
  await tx.updateTable('leadNotes').set({ synced: true }).where('id', 'in', noteIds).execute();
  const unsynced = tx.selectFrom('leadNotes').select('id').where('leadId', '=', id).where('synced', '=', false);
  const owners = (await listConsultants(tx)).filter(({ crmUser }) => ownerId && crmUser === ownerId);
  await tx
    .updateTable('leads')
    .set({
      ...AT_ONCE,
      ...(!(await unsynced.executeTakeFirst()) && { dueAt: null }),
      consultantId: (owners.find((owner) => owner.id === lead.consultantId) ?? owners[0])?.id,
      crmLink: toJson(link),
      crmDoubt: null,
      crmFailure: null,
      syncedAt: new Date(now),
    })
    .where('id', '=', id)
    .execute();
  tx.signal('leads', id);
  if (!lead.crmFailure) return;
  // So that the last two leads to recover do not each see the other as still failing.
  await tx.lock(`crm alert ${tx.workspaceId}`);
  const failing = await tx.selectFrom('leads').select('id').where('crmFailure', 'is not', null).executeTakeFirst();
  if (!failing) await resolveAlert(tx, 'crm-failing', 'crm');
}

export async function failSync(tx: Tx, { id, tries: before }: LeadRow, error: CrmError, now: number): Promise<void> {
  const tries = before + 1;
  const failed = await tx
    .updateTable('leads')
    .set({ tries, crmFailure: error.message, dueAt: nextTry(tries, now, error.retryAfterMs), wokenAt: null })
    .where('id', '=', id)
    // The CRM may have been disconnected meanwhile.
    .where('dueAt', 'is not', null)
    .returning('id')
    .executeTakeFirst();
  tx.signal('leads', id);
  if (!failed || (error.kind !== 'refused' && tries < TRIES_BEFORE_ALERT)) return;
  // The CRM's own reason can quote a customer, so it stays on the lead.
  const text = 'Leads are not reaching the CRM. They are safe in Foyer and will be tried again. Each one shows why.';
  await raiseAlert(tx, { kind: 'crm-failing', subject: 'crm', text });
}
