import type { DestinationKind, EmailDestination, WebhookDestination } from '../../contract/alert.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Vault } from '../../platform/vault.ts';
import { type Actor, audit } from '../audit/audit.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    alertDestinations: { kind: DestinationKind; sealed: string; failure: string | null };
  }
}

/** With their secrets, and why the latest try failed, if it did. */
export interface Destinations {
  email?: EmailDestination & { failure: string | null };
  webhook?: WebhookDestination & { secret: string; failure: string | null };
}

export async function getDestinations(tx: Tx, vault: Vault): Promise<Destinations> {
  const rows = await tx.selectFrom('alertDestinations').selectAll().execute();
  const open = (sealed: string): object => JSON.parse(vault.open(tx.workspaceId, sealed));
  return Object.fromEntries(rows.map(({ kind, sealed, failure }) => [kind, { ...open(sealed), failure }]));
}

/** A password that is left out stays, unless it would now go to another server, or go unencrypted. */
export async function saveEmail(tx: Tx, vault: Vault, actor: Actor, settings: EmailDestination): Promise<void> {
  const { email } = await getDestinations(tx, vault);
  const isSameServer = email?.host === settings.host && email.port === settings.port;
  const stays = isSameServer && (settings.security !== 'none' || email.security === 'none');
  const password = settings.password ?? (stays ? email.password : undefined);
  await store(tx, vault, actor, 'email', { ...settings, password });
}

export async function saveWebhook(tx: Tx, vault: Vault, actor: Actor, settings: WebhookDestination): Promise<void> {
  const { webhook } = await getDestinations(tx, vault);
  const stays = webhook && new URL(webhook.url).origin === new URL(settings.url).origin;
  const secret = settings.secret ?? (stays && webhook.secret);
  if (!secret) throw new Refusal('A new host needs a new signing secret.');
  await store(tx, vault, actor, 'webhook', { ...settings, secret });
}

async function store(tx: Tx, vault: Vault, actor: Actor, kind: DestinationKind, settings: object): Promise<void> {
  const row = { sealed: vault.seal(tx.workspaceId, JSON.stringify(settings)), failure: null };
  await tx
    .insertInto('alertDestinations')
    .values({ kind, ...row })
    .onConflict((conflict) => conflict.constraint('alert_destinations_pkey').doUpdateSet(row))
    .execute();
  await audit(tx, actor, 'alert-destination.changed', kind);
  tx.signal('alerts');
}

export async function removeDestination(tx: Tx, actor: Actor, kind: DestinationKind): Promise<void> {
  const removed = await tx.deleteFrom('alertDestinations').where('kind', '=', kind).returning('kind').execute();
  if (removed.length > 0) await audit(tx, actor, 'alert-destination.removed', kind);
  tx.signal('alerts');
}

export async function recordTry(tx: Tx, kind: DestinationKind, failure: string | null): Promise<void> {
  await tx.updateTable('alertDestinations').set({ failure }).where('kind', '=', kind).execute();
  tx.signal('alerts');
}
