import type { Generated } from 'kysely';
import { ChannelSettings, type SlackSettings, type WhatsAppSettings } from '../../contract/channel.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Json } from '../../platform/database/tables.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Vault } from '../../platform/vault.ts';
import { listAgents } from '../agents/agents.ts';
import { type Actor, audit } from '../audit/audit.ts';
import { amendConnection, seal, unseal } from '../connections/secrets.ts';
import { setEntries } from '../workspaces/directory.ts';
import type { Patch } from '../workspaces/patch.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';
import { pauseChannel, resumeChannel } from './pause.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    channels: {
      id: Generated<string>;
      key: string;
      agentId: string | null;
      enabled: boolean;
      settings: Json<ChannelSettings>;
      secrets: string;
      pausedAt: Date | null;
      pausedReason: string | null;
      pausedByStatus: Generated<boolean>;
      createdAt: Generated<Date>;
    };
  }
}

export interface ChannelRecord {
  id: string;
  key: string;
  agentId: string | null;
  enabled: boolean;
  /** With its secrets. */
  settings: ChannelSettings;
  pausedAt: Date | null;
  pausedReason: string | null;
  pausedByStatus: boolean;
}

/** The settings that a channel lacks before it counts as connected. */
export function missingSettings(settings: ChannelSettings): string[] {
  if (settings.kind === 'slack') return (['botToken', 'signingSecret'] as const).filter((field) => !settings[field]);
  if (settings.kind !== 'whatsapp') return [];
  return (['phoneNumberId', 'accessToken', 'appSecret'] as const).filter((field) => !settings[field]);
}

export const isConnected = ({ enabled, settings }: ChannelRecord): boolean =>
  enabled && missingSettings(settings).length === 0;

export async function listChannels(tx: Tx, vault: Vault): Promise<ChannelRecord[]> {
  const rows = await tx
    .selectFrom('channels')
    .select(['id', 'key', 'agentId', 'enabled', 'settings', 'secrets', 'pausedAt', 'pausedReason', 'pausedByStatus'])
    .orderBy('createdAt')
    .orderBy('key')
    .execute();
  return rows.map(({ secrets, ...row }) => ({ ...row, settings: unseal(tx, vault, { ...row, secrets }) }));
}

/** `agent` is an agent's key. */
export async function saveChannel(
  tx: Tx,
  vault: Vault,
  actor: Actor,
  key: string,
  patch: Patch<ChannelSettings & { agent: string; enabled: boolean }>,
): Promise<void> {
  await reviseSettings(tx);
  const current = (await listChannels(tx, vault)).find((channel) => channel.key === key);
  const { agent, enabled = current?.enabled ?? true, ...changes } = patch;
  const agentId = agent ? (await listAgents(tx)).find(({ key }) => key === agent)?.id : (current?.agentId ?? null);
  if (agentId === undefined) throw new Refusal(`There is no agent "${agent}".`);

  const settings = ChannelSettings.parse(amendConnection(current?.settings ?? {}, changes));
  const row = { agentId, enabled, ...seal(tx, vault, settings) };
  await tx
    .insertInto('channels')
    .values({ key, ...row })
    .onConflict((conflict) => conflict.constraint('channels_workspace_id_key_key').doUpdateSet(row))
    .execute();

  if (current?.pausedAt) await resumeChannel(tx, current);
  await listNumbers(tx, vault);
  await audit(tx, actor, current ? 'channel.changed' : 'channel.added', key, { fields: Object.keys(patch) });
}

/** For a channel on which replies wait. Nothing is tried on it, so no failure would ever tell the operator. */
export async function pauseIfNotConnected(tx: Tx, vault: Vault, id: string, now: number): Promise<void> {
  await reviseSettings(tx);
  const channel = (await listChannels(tx, vault)).find((each) => each.id === id);
  if (!channel || isConnected(channel)) return;
  const reason = channel.enabled ? `It lacks ${missingSettings(channel.settings).join(', ')}.` : 'It is switched off.';
  await pauseChannel(tx, channel, reason, false, now);
}

async function listNumbers(tx: Tx, vault: Vault): Promise<void> {
  const numbers = (await listChannels(tx, vault))
    .map((channel) => channel.settings)
    .filter((settings): settings is WhatsAppSettings => settings.kind === 'whatsapp');
  const numberIds = numbers.map((number) => number.phoneNumberId);
  const accountIds = numbers.map((number) => number.businessAccountId);
  await setEntries(tx, 'whatsapp-number', numberIds);
  await setEntries(tx, 'whatsapp-account', accountIds);
}

/** Set up by an operator, unlike the panel and the playgrounds. */
export function isConnection(settings: ChannelSettings): settings is WhatsAppSettings | SlackSettings {
  return settings.kind === 'whatsapp' || settings.kind === 'slack';
}
