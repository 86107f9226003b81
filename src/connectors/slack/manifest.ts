import { head, keyFrom } from '../../platform/text.ts';

/** The bot's scopes, by what does not work without them. */
export const SCOPES = {
  Answers: ['chat:write'],
  'Direct messages': ['im:history'],
  'Mentions and threads': ['channels:history', 'groups:history', 'mpim:history'],
  Files: ['files:read', 'files:write'],
  'Handoff alerts': ['im:write', 'users:read', 'users:read.email'],
};

// A mention also comes as a message. Its `app_mention` copy can lack the files, and would win if it came first.
const EVENTS = ['message.im', 'message.channels', 'message.groups', 'message.mpim'];

/** What to paste into Slack's "Create an app from a manifest". */
export function slackManifest(name: string, requestUrl: string) {
  return {
    display_information: { name: head(name, 35) },
    features: {
      bot_user: { display_name: keyFrom(name) || 'foyer', always_online: true },
      app_home: { messages_tab_enabled: true, messages_tab_read_only_enabled: false },
    },
    oauth_config: { scopes: { bot: Object.values(SCOPES).flat() } },
    settings: {
      event_subscriptions: { request_url: requestUrl, bot_events: EVENTS },
      interactivity: { is_enabled: true, request_url: requestUrl },
      socket_mode_enabled: false,
      token_rotation_enabled: false,
    },
  };
}
