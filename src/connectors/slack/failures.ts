import type { SendFailure } from '../channel.ts';
import { type Fields, string } from '../fields.ts';

export const NEW_TOKEN = "Install the app in Slack, and copy the bot token from the app's OAuth & Permissions page.";

/** Slack's errors by what they call for. */
const CAUSES: [kind: SendFailure['kind'], codes: string, reason: string][] = [
  ['channel-throttled', 'ratelimited rate_limited', 'The app is sending faster than Slack allows.'],
  ['temporary', 'service_unavailable team_added_to_org', 'Slack is unavailable for the moment.'],
  ['unknown', 'internal_error fatal_error request_timeout', 'Something went wrong at Slack.'],
  [
    'channel-stopped',
    'not_authed invalid_auth token_revoked token_expired account_inactive not_allowed_token_type',
    `Slack does not accept the bot token. ${NEW_TOKEN}`,
  ],
  ['permanent', 'not_in_channel channel_not_found', 'The app is not in that Slack channel. Invite it there.'],
  ['permanent', 'is_archived', 'The Slack channel is archived.'],
  ['permanent', 'messages_tab_disabled', "The app's messages tab is off. Switch it on, on the app's App Home page."],
  ['permanent', 'restricted_action cannot_reply_to_message', 'Slack does not let the app post there.'],
  [
    'permanent',
    'users_not_found user_not_found',
    'Slack knows no such person. Check that their email is the same there.',
  ],
];

export function readFailure({ error, needed }: Fields): SendFailure {
  const code = string(error);
  if (code === 'missing_scope') {
    const scope = string(needed) ?? 'chat:write';
    // Without any other scope, answers still go out.
    const kind = scope.includes('chat:write') ? 'channel-stopped' : 'permanent';
    return { kind, code, reason: `The app lacks the scope ${scope}. Add it in Slack, and install the app again.` };
  }
  const cause = CAUSES.find(([, codes]) => codes.split(' ').includes(code ?? ''));
  return { kind: cause?.[0] ?? 'permanent', code, reason: cause?.[2] ?? `Slack refused the request (${code}).` };
}
