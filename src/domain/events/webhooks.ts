import type { Generated } from 'kysely';
import { WebhookSettings } from '../../contract/lead.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Json } from '../../platform/database/tables.ts';
import type { Vault } from '../../platform/vault.ts';
import { resolveAlert } from '../alerts/alerts.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { AT_ONCE } from '../crm/sync-state.ts';
import type { Patch } from '../workspaces/patch.ts';
import { amendConnection, seal, unseal } from '../workspaces/secrets.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    webhooks: {
      id: Generated<string>;
      key: string;
      enabled: boolean;
      settings: Json<WebhookSettings>;
      secrets: string;
      failure: string | null;
    };
  }
}

export interface Webhook {
  id: string;
  key: string;
  enabled: boolean;
  /** With its secrets. */
  settings: WebhookSettings;
  failure: string | null;
}

export async function listWebhooks(tx: Tx, vault: Vault): Promise<Webhook[]> {
  const rows = await tx.selectFrom('webhooks').selectAll().orderBy('key').execute();
  return rows.map(({ id, key, enabled, failure, ...row }) => ({
    ...{ id, key, enabled, failure },
    settings: unseal(tx, vault, row),
  }));
}

/** The events that wait for it are tried again at once or, if it is now off, dropped. */
export async function saveWebhook(
  tx: Tx,
  vault: Vault,
  actor: Actor,
  key: string,
  patch: Patch<WebhookSettings & { enabled: boolean }>,
): Promise<void> {
  const current = (await listWebhooks(tx, vault)).find((webhook) => webhook.key === key);
  const { enabled = current?.enabled ?? true, ...changes } = patch;
  const settings = WebhookSettings.parse(amendConnection(current?.settings ?? {}, changes));
  const row = { enabled, failure: null, ...seal(tx, vault, settings) };
  const { id } = await tx
    .insertInto('webhooks')
    .values({ key, ...row })
    .onConflict((conflict) => conflict.constraint('webhooks_workspace_id_key_key').doUpdateSet(row))
    .returning('id')
    .executeTakeFirstOrThrow();
  if (enabled) await tx.updateTable('events').set(AT_ONCE).where('webhookId', '=', id).execute();
  else await tx.deleteFrom('events').where('webhookId', '=', id).execute();
  await resolveAlert(tx, 'crm-failing', `webhook ${key}`);
  await audit(tx, actor, current ? 'webhook.changed' : 'webhook.added', key, { fields: Object.keys(patch) });
  tx.signal('leads');
}

export async function removeWebhook(tx: Tx, actor: Actor, key: string): Promise<void> {
  await tx.deleteFrom('webhooks').where('key', '=', key).execute();
  await resolveAlert(tx, 'crm-failing', `webhook ${key}`);
  await audit(tx, actor, 'webhook.removed', key);
  tx.signal('leads');
}

export async function recordWebhookTry(tx: Tx, webhook: Webhook, failure: string | null): Promise<void> {
  if (failure === webhook.failure) return;
  await tx.updateTable('webhooks').set({ failure }).where('id', '=', webhook.id).execute();
  if (!failure) await resolveAlert(tx, 'crm-failing', `webhook ${webhook.key}`);
  tx.signal('leads');
}
