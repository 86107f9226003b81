import { connectCrm } from '../../connectors/crm/connect.ts';
import { type Crm, CrmError, type CrmLead } from '../../connectors/crm/crm.ts';
import type { CrmSettings } from '../../contract/lead.ts';
import { toCrmLead } from '../../domain/crm/crm-lead.ts';
import { getCrm } from '../../domain/crm/settings.ts';
import { failSync, finishSync, noteCreation } from '../../domain/crm/sync-state.ts';
import { selectLeads } from '../../domain/leads/leads.ts';
import type { LeadRow } from '../../domain/leads/tables.ts';
import { MINUTE } from '../../platform/clock.ts';
import type { InWorkspace, Tx } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Handler } from '../../platform/worker.ts';

/** How long a CRM's search is given to show a record whose creation had an unknown outcome. */
const SEARCH_LAG_MS = 5 * MINUTE;

/** A job brings the CRM up to date with all that a lead holds, and a lead has one job at a time. */
export function leadSyncer({ db, vault, outbound, clock, log }: Platform): Handler {
  /** Kept for their tokens, by workspace. */
  const connections = new Map<string, { settings: string; crm: Crm | undefined }>();

  function connect(workspaceId: string, settings: CrmSettings): Crm | undefined {
    const kept = connections.get(workspaceId);
    if (kept?.settings === JSON.stringify(settings)) return kept.crm;
    const crm = connectCrm(settings, outbound, clock);
    connections.set(workspaceId, { settings: JSON.stringify(settings), crm });
    return crm;
  }

  /** A HubSpot account is known only by its key. After a new key, each record is found again. */
  const accountOf = ({ kind, baseUrl, tenant, apiKey }: CrmSettings) =>
    vault.digest(JSON.stringify([kind, baseUrl, kind === 'leadrat' ? tenant : apiKey]));

  async function readDue(tx: Tx, id: string) {
    const due = selectLeads(tx).where('leads.id', '=', id).where('dueAt', '<=', new Date(clock.now()));
    // Locked, so that the lead and its notes are of one moment.
    const row = await due.forUpdate('leads').executeTakeFirst();
    if (!row) return undefined;
    const settings = await getCrm(tx, vault);
    const account = accountOf(settings);
    const link = row.crmLink?.account === account ? row.crmLink : undefined;
    return { row, settings, account, link, ...(await toCrmLead(tx, row, link)) };
  }

  async function findOrCreate(inWorkspace: InWorkspace, crm: Crm, lead: CrmLead, { crmDoubt }: LeadRow) {
    const found = (crmDoubt && (await crm.find({ ...lead, ...crmDoubt }))) ?? (await crm.find(lead));
    if (found) return found;
    if (crmDoubt && clock.now() < crmDoubt.at + SEARCH_LAG_MS) {
      throw new CrmError('busy', 'The CRM did not confirm the new lead. Foyer is waiting to see if it was saved.');
    }
    const { name, phones } = lead;
    await inWorkspace((tx) => noteCreation(tx, lead.id, { crmDoubt: { at: clock.now(), name, phones } }));
    try {
      return await crm.create(lead);
    } catch (error) {
      if (!(error instanceof CrmError) || error.kind === 'unknown') throw error;
      await inWorkspace((tx) => noteCreation(tx, lead.id, { crmDoubt: null }));
      // It may have been refused as a duplicate of a record that was made a moment ago.
      const twin = error.kind === 'refused' && (await crm.find(lead));
      if (twin) return twin;
      throw error;
    }
  }

  return async ({ workspaceId, id }) => {
    const inWorkspace: InWorkspace = (work) => db.inWorkspace(workspaceId, work);
    const due = await inWorkspace((tx) => readDue(tx, id));
    const crm = due && connect(workspaceId, due.settings);
    if (!due || !crm) return;
    const { row, account, lead, noteIds } = due;
    try {
      let recordId = due.link?.id;
      let record = recordId ? await crm.update(recordId, lead) : undefined;
      if (!recordId || !record) {
        const whole = { ...lead, isRegraded: true, notes: lead.notes.map((note) => ({ ...note, isNew: true })) };
        const crmLink = { account, id: await findOrCreate(inWorkspace, crm, whole, row) };
        await inWorkspace((tx) => noteCreation(tx, id, { crmLink }));
        recordId = crmLink.id;
        record = await crm.update(recordId, whole);
      }
      if (!record) throw new CrmError('busy', 'The CRM does not show the record that it has just named.');
      const link = { account, id: recordId, temperature: lead.temperature };
      await inWorkspace((tx) => finishSync(tx, id, { ...record, link, noteIds, now: clock.now() }));
    } catch (error) {
      connections.delete(workspaceId);
      if (!(error instanceof CrmError)) throw error;
      log.warn({ workspaceId, leadId: id, kind: error.kind }, 'a lead did not reach the CRM');
      await inWorkspace((tx) => failSync(tx, row, error, clock.now()));
    }
  };
}
