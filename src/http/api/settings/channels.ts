import { checkSlack } from '../../../connectors/slack/check.ts';
import { slackManifest } from '../../../connectors/slack/manifest.ts';
import { checkWhatsApp } from '../../../connectors/whatsapp/check.ts';
import { type Channel, channelsApi } from '../../../contract/api/settings.ts';
import type { SlackSettings, WhatsAppSettings } from '../../../contract/channel.ts';
import { listAgents } from '../../../domain/agents/agents.ts';
import { audit } from '../../../domain/audit/audit.ts';
import {
  type ChannelRecord,
  isConnection,
  listChannels,
  missingSettings,
  saveChannel,
} from '../../../domain/channels/channels.ts';
import { resumeChannel } from '../../../domain/channels/pause.ts';
import { withoutSecrets } from '../../../domain/connections/secrets.ts';
import { getWorkspace, reviseSettings } from '../../../domain/workspaces/workspaces.ts';
import type { Tx } from '../../../platform/database/database.ts';
import type { Outbound } from '../../../platform/outbound.ts';
import type { Services } from '../../services.ts';
import { type Route, route } from '../frame/route.ts';
import { asPatch, checkRoomFor, findByKey, whichAreSet } from './connections.ts';

type OwnChannel = ChannelRecord & { settings: WhatsAppSettings | SlackSettings };

export const channelRoutes: Route[] = [
  route(channelsApi.list, ({ inWorkspace, services }) =>
    inWorkspace(async (tx) => {
      const agents = await listAgents(tx);
      const channels = (await listOwn(tx, services)).map((channel) => ({
        ...channel,
        kind: channel.settings.kind,
        agent: agents.find(({ id }) => id === channel.agentId)?.key,
        state: stateOf(channel),
        settings: withoutSecrets(channel.settings) as Channel['settings'],
        secrets: whichAreSet(channel.settings),
      }));
      return { channels, agents: agents.map(({ key, settings }) => ({ key, name: settings.name ?? key })) };
    }),
  ),

  route(channelsApi.add, ({ inWorkspace, services, actor, body: { key, ...settings } }) =>
    inWorkspace(async (tx) => {
      await reviseSettings(tx);
      checkRoomFor(await listOwn(tx, services), key, 'channel');
      await saveChannel(tx, services.vault, actor, key, settings);
      return { key };
    }),
  ),

  route(channelsApi.change, ({ inWorkspace, services, actor, params: { key }, body }) =>
    inWorkspace(async (tx) => {
      await findOwn(tx, services, key);
      await saveChannel(tx, services.vault, actor, key, asPatch(body));
    }),
  ),

  route(channelsApi.check, async ({ inWorkspace, services, params: { key } }) => {
    return checkChannel(await inWorkspace((tx) => findOwn(tx, services, key)), services.outbound);
  }),

  route(channelsApi.resume, ({ inWorkspace, services, actor, params: { key } }) =>
    inWorkspace(async (tx) => {
      const channel = await findOwn(tx, services, key);
      if (!channel.pausedAt) return;
      await resumeChannel(tx, channel);
      await audit(tx, actor, 'channel.resumed', key);
    }),
  ),
];

export function checkChannel({ settings, callbackUrl }: OwnChannel & { callbackUrl: string }, outbound: Outbound) {
  return settings.kind === 'slack' ? checkSlack(settings, outbound) : checkWhatsApp(settings, callbackUrl, outbound);
}

/** The other kinds, such as the playground's, are Foyer's, and no operator's to see or change. */
export async function listOwn(tx: Tx, { vault, publicUrl }: Pick<Services, 'vault' | 'publicUrl'>) {
  const { slug, name } = await getWorkspace(tx);
  return (await listChannels(tx, vault))
    .filter((channel): channel is OwnChannel => isConnection(channel.settings))
    .map((channel) => {
      if (channel.settings.kind === 'whatsapp') return { ...channel, callbackUrl: `${publicUrl}/webhooks/whatsapp` };
      const callbackUrl = `${publicUrl}/webhooks/slack/${slug}/${channel.key}`;
      return { ...channel, callbackUrl, manifest: JSON.stringify(slackManifest(name, callbackUrl), null, 2) };
    });
}

const findOwn = async (tx: Tx, services: Services, key: string) =>
  findByKey(await listOwn(tx, services), key, 'channel');

function stateOf({ enabled, settings, pausedAt }: ChannelRecord): Channel['state'] {
  if (!enabled) return 'off';
  if (missingSettings(settings).length > 0) return 'not-connected';
  return pausedAt ? 'paused' : 'connected';
}
