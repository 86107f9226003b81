import { WebhookSettings } from '../../contract/lead.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Vault } from '../../platform/vault.ts';
import { resolveAlert } from '../alerts/alerts.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { type Connection, type ConnectionRow, connectionsOf } from '../connections/connections.ts';
import { unseal } from '../connections/secrets.ts';
import { AT_ONCE } from '../crm/sync-state.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    webhooks: ConnectionRow<WebhookSettings> & { failure: string | null };
  }
}

export interface Webhook extends Connection<WebhookSettings> {
  /** Why the latest try failed, if it did. */
  failure: string | null;
}

/** As it is stored, with its secrets apart from its settings. */
export type SealedWebhook = Webhook & { secrets: string };

const webhooks = connectionsOf('webhook', WebhookSettings);

export async function listWebhooks(tx: Tx, vault: Vault): Promise<Webhook[]> {
  const rows = await tx
    .selectFrom('webhooks')
    .select(['id', 'key', 'enabled', 'settings', 'secrets', 'failure'])
    .orderBy('key')
    .execute();
  return rows.map(({ settings, secrets, ...row }) => ({ ...row, settings: unseal(tx, vault, { settings, secrets }) }));
}

/** The events that wait for it are tried again at once or, if it is now off, dropped. */
export const saveWebhook: typeof webhooks.save = async (tx, vault, actor, key, patch) => {
  await webhooks.save(tx, vault, actor, key, patch);
  const { id, enabled } = await tx
    .updateTable('webhooks')
    .set({ failure: null })
    .where('key', '=', key)
    .returning(['id', 'enabled'])
    .executeTakeFirstOrThrow();
  if (enabled) await tx.updateTable('events').set(AT_ONCE).where('webhookId', '=', id).execute();
  else await tx.deleteFrom('events').where('webhookId', '=', id).execute();
  await resolveAlert(tx, 'crm-failing', `webhook ${key}`);
  tx.signal('leads');
};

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
