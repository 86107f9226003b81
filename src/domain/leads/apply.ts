import type { WorkspaceFile } from '../../contract/workspace-file.ts';
import { saveConsultant } from '../consultants/consultants.ts';
import { saveCrm, saveRecruiter } from '../crm/settings.ts';
import { listWebhooks, saveWebhook } from '../events/webhooks.ts';
import type { Applying } from '../workspaces/applying.ts';

export async function applyLeadSections({ tx, vault, actor, section }: Applying, file: WorkspaceFile): Promise<void> {
  const { crm, consultants, webhooks, recruiter } = file;
  await section('crm', crm ? { connection: crm } : {}, (_, { enabled, ...patch }) => {
    if (!crm) return saveCrm(tx, vault, actor, { kind: 'none' });
    // The file's keys are meant for the file's host, so the two are only ever written together.
    const { kind, baseUrl, apiKey, secretKey } = crm;
    const access = { kind, baseUrl, apiKey, secretKey };
    const changesAccess = Object.keys(access).some((field) => field in patch);
    return saveCrm(tx, vault, actor, changesAccess ? { ...patch, ...access } : patch);
  });
  await section('consultants', consultants, (key, patch) => saveConsultant(tx, actor, key, patch));
  await section('webhooks', webhooks, async (key, patch) => {
    // The console can remove a webhook, and then there is nothing to patch.
    const exists = (await listWebhooks(tx, vault)).some((webhook) => webhook.key === key);
    const changes = exists ? patch : webhooks[key];
    if (changes) await saveWebhook(tx, vault, actor, key, changes);
  });
  await section('recruiter', recruiter ? { address: { recruiter } } : {}, () =>
    saveRecruiter(tx, actor, recruiter ?? null),
  );
}
