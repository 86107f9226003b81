import { CRMS, CrmSettings } from '../../contract/lead.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Vault } from '../../platform/vault.ts';
import { resolveAlert } from '../alerts/alerts.ts';
import { type Actor, audit } from '../audit/audit.ts';
import type { Patch } from '../workspaces/patch.ts';
import { AT_ONCE } from './sync-state.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    leadSettings: { crm: string | null; recruiter: string | null };
  }
}

/** With its secrets. */
export async function getCrm(tx: Tx, vault: Vault): Promise<CrmSettings> {
  const row = await tx.selectFrom('leadSettings').select('crm').executeTakeFirst();
  return CrmSettings.parse(row?.crm ? JSON.parse(vault.open(tx.workspaceId, row.crm)) : {});
}

/** Secrets that are left out stay, unless they would now go to another host. */
function amendCrm(current: CrmSettings, patch: Patch<CrmSettings>): CrmSettings {
  const hostOf = ({ kind, baseUrl }: CrmSettings) => kind !== 'none' && new URL(baseUrl ?? CRMS[kind].baseUrl).origin;
  const amended = CrmSettings.parse({ ...current, ...patch });
  if (hostOf(amended) === hostOf(current)) return amended;
  return { ...amended, apiKey: patch.apiKey ?? '', secretKey: patch.secretKey ?? '' };
}

/** Leads that were held up are tried again at once. Those filed while there was no CRM go only when asked for. */
export async function saveCrm(tx: Tx, vault: Vault, actor: Actor, patch: Patch<CrmSettings>): Promise<void> {
  await tx.lock(`crm ${tx.workspaceId}`);
  const crm = amendCrm(await getCrm(tx, vault), patch);
  const isConnected = crm.kind !== 'none';
  await saveLeadSettings(tx, { crm: isConnected ? vault.seal(tx.workspaceId, JSON.stringify(crm)) : null });
  await tx
    .updateTable('leads')
    .set(isConnected ? AT_ONCE : { dueAt: null, crmFailure: null })
    .where(({ or, eb }) => or([eb('dueAt', 'is not', null), eb('crmFailure', 'is not', null)]))
    .execute();
  if (!isConnected) await resolveAlert(tx, 'crm-failing', 'crm');
  await audit(tx, actor, 'crm.changed', crm.kind, { fields: Object.keys(patch) });
}

export async function getRecruiter(tx: Tx): Promise<string | null> {
  return (await tx.selectFrom('leadSettings').select('recruiter').executeTakeFirst())?.recruiter ?? null;
}

export async function saveRecruiter(tx: Tx, actor: Actor, recruiter: string | null): Promise<void> {
  await saveLeadSettings(tx, { recruiter });
  await audit(tx, actor, 'recruiter.changed', recruiter ?? 'nobody');
}

async function saveLeadSettings(tx: Tx, row: { crm?: string | null; recruiter?: string | null }): Promise<void> {
  await tx
    .insertInto('leadSettings')
    .values(row)
    .onConflict((conflict) => conflict.constraint('lead_settings_pkey').doUpdateSet(row))
    .execute();
  tx.signal('leads');
}
