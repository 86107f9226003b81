import type { Channel } from '../connectors/channel.ts';
import { directMessage, renderForSlack, slackChannel, slackTraits } from '../connectors/slack/channel.ts';
import { renderForWhatsApp, whatsAppChannel, whatsAppTraits } from '../connectors/whatsapp/channel.ts';
import type { ChannelSettings, SlackSettings } from '../contract/channel.ts';
import type { Outbound } from '../platform/outbound.ts';

const IMITATED = {
  whatsapp: { traits: whatsAppTraits, render: renderForWhatsApp },
  slack: { traits: slackTraits, render: renderForSlack },
};

/** The only place in the pipeline that knows the kinds of channel. */
export function connectChannel(settings: ChannelSettings, outbound: Outbound): Channel {
  switch (settings.kind) {
    case 'whatsapp':
      return whatsAppChannel(settings, outbound);
    case 'slack':
      return { ...slackChannel(settings, outbound), tellMember: slackMessenger(settings, outbound) };
    case 'panel':
      return PANEL;
    case 'playground':
      return playground(IMITATED[settings.imitates]);
  }
}

function slackMessenger(settings: SlackSettings, outbound: Outbound): Channel['tellMember'] {
  return async ({ email, links }, note) => {
    const userId = links
      .find(({ kind }) => kind === 'slack-user')
      ?.value.split(':')
      .at(-1);
    const outcome = await directMessage(settings, outbound, userId ? { userId } : { email }, note);
    if (!outcome.accepted && /throttled|temporary/.test(outcome.failure.kind)) throw new Error(outcome.failure.reason);
  };
}

const INSIDE: Pick<Channel, 'send' | 'indicate' | 'fetchMedia'> = {
  send: async ({ deliveryId }) => ({ accepted: true, externalId: deliveryId }),
  indicate: async () => {},
  fetchMedia: () => Promise.reject(new Error('Files are stored before they are sent here.')),
};

/** The panel reads the transcript itself, so nothing has to cross. */
const PANEL: Channel = {
  ...INSIDE,
  traits: { name: 'the app', gathers: false, keepsToTopics: false, inApp: true },
  render: () => [],
};

/** Renders as the real channel does, and sends nothing: whoever practises reads the stored deliveries. */
function playground({ traits, render }: Pick<Channel, 'traits' | 'render'>): Channel {
  return { ...INSIDE, traits: { name: traits.name, keepsToTopics: traits.keepsToTopics, gathers: false }, render };
}
