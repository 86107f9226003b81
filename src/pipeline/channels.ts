import type { Channel } from '../connectors/channel.ts';
import { renderForWhatsApp, whatsAppChannel, whatsAppTraits } from '../connectors/whatsapp/channel.ts';
import type { ChannelSettings } from '../contract/channel.ts';
import type { Outbound } from '../platform/outbound.ts';

const IMITATED = { whatsapp: { traits: whatsAppTraits, render: renderForWhatsApp } };

/** The only place in the pipeline that knows the kinds of channel. */
export function connectChannel(settings: ChannelSettings, outbound: Outbound): Channel {
  switch (settings.kind) {
    case 'whatsapp':
      return whatsAppChannel(settings, outbound);
    case 'playground':
      return playground(IMITATED[settings.imitates]);
  }
}

/** Renders as the real channel does, and sends nothing: whoever practises reads the stored deliveries. */
function playground({ traits, render }: Pick<Channel, 'traits' | 'render'>): Channel {
  return {
    traits: { name: traits.name, keepsToTopics: traits.keepsToTopics, gathers: false },
    render,
    send: async ({ deliveryId }) => ({ accepted: true, externalId: deliveryId }),
    indicate: async () => {},
    fetchMedia: () => Promise.reject(new Error('Practice fetches nothing.')),
  };
}
