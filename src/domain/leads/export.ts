import type { Tx } from '../../platform/database/database.ts';
import type { Vault } from '../../platform/vault.ts';
import { consultantsByName } from '../consultants/directory.ts';
import { getCrm, getRecruiter } from '../crm/settings.ts';
import { listWebhooks } from '../events/webhooks.ts';

/** The workspace file's sections on leads. `variable` gives what stands in for a secret. */
export async function exportLeadSections(tx: Tx, vault: Vault, variable: (...words: string[]) => unknown) {
  const crm = await getCrm(tx, vault);
  const masked = (settings: object, name: string[], secrets: string[]) => ({
    ...settings,
    ...Object.fromEntries(secrets.map((field) => [field, variable(...name, field)])),
  });
  const consultants = (await consultantsByName(tx)).map(({ id, key, leads, ...settings }) => [key, settings]);
  const webhooks = (await listWebhooks(tx, vault))
    .filter(({ enabled }) => enabled)
    .map(({ key, settings }) => [key, masked(settings, ['webhook', key], ['signingSecret', 'accessToken'])]);
  return {
    crm: crm.kind === 'none' ? undefined : masked(crm, ['crm'], ['apiKey', 'secretKey']),
    consultants: Object.fromEntries(consultants),
    webhooks: Object.fromEntries(webhooks),
    recruiter: (await getRecruiter(tx)) ?? undefined,
  };
}
