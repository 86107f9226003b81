import { checkWhatsApp } from '../../../connectors/whatsapp/check.ts';
import { type Channel, channelsApi } from '../../../contract/api/settings.ts';
import type { PlaygroundSettings } from '../../../contract/channel.ts';
import { listAgents } from '../../../domain/agents/agents.ts';
import { audit } from '../../../domain/audit/audit.ts';
import { type ChannelRecord, listChannels, missingSettings, saveChannel } from '../../../domain/channels/channels.ts';
import { resumeChannel } from '../../../domain/channels/pause.ts';
import { withoutSecrets } from '../../../domain/workspaces/secrets.ts';
import { reviseSettings } from '../../../domain/workspaces/workspaces.ts';
import type { Tx } from '../../../platform/database/database.ts';
import type { Services } from '../../services.ts';
import { type Route, route } from '../frame/route.ts';
import { asPatch, checkRoomFor, findByKey, whichAreSet } from './connections.ts';

type OwnChannel = ChannelRecord & { settings: Exclude<ChannelRecord['settings'], PlaygroundSettings> };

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
    const { settings, callbackUrl } = await inWorkspace((tx) => findOwn(tx, services, key));
    return checkWhatsApp(settings, callbackUrl, services.outbound);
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

/** The playground's channels are Foyer's, and no operator's to see or change. */
async function listOwn(tx: Tx, { vault, publicUrl }: Services) {
  return (await listChannels(tx, vault))
    .filter((channel): channel is OwnChannel => channel.settings.kind !== 'playground')
    .map((channel) => ({ ...channel, callbackUrl: `${publicUrl}/webhooks/whatsapp` }));
}

const findOwn = async (tx: Tx, services: Services, key: string) =>
  findByKey(await listOwn(tx, services), key, 'channel');

function stateOf({ enabled, settings, pausedAt }: ChannelRecord): Channel['state'] {
  if (!enabled) return 'off';
  if (missingSettings(settings).length > 0) return 'not-connected';
  return pausedAt ? 'paused' : 'connected';
}
