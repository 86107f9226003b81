import type { Finding, SlackSettings } from '../../contract/channel.ts';
import type { Outbound } from '../../platform/outbound.ts';
import { type Fields, string } from '../fields.ts';
import { notSet, ok, problem, skipped, type Verdict, warning } from '../findings.ts';
import { slackApi } from './api.ts';
import { NEW_TOKEN } from './failures.ts';
import { SCOPES } from './manifest.ts';

const REQUIRED = ['botToken', 'signingSecret'] as const;

/** Asks Slack about the token and what it may do. It only reads, and sends no message. */
export async function checkSlack(settings: SlackSettings, outbound: Outbound): Promise<Finding[]> {
  const missing = REQUIRED.filter((key) => !settings[key]);
  if (missing.length > 0) return [notSet(missing)];

  const { body, scopes, failure } = await slackApi(settings, outbound)('auth.test');
  if (failure) {
    return [
      { title: 'Bot token', ...problem(failure.reason, 'Check botToken, apiUrl and the network, then try again.') },
    ];
  }
  return [
    { title: 'Bot token', ...judgeToken(body) },
    ...Object.entries(SCOPES).map(([title, needed]) => ({ title, ...judgeScopes(needed, scopes) })),
    {
      title: 'Signing secret',
      ...skipped('Slack cannot be asked about it. Send the app a direct message to prove it.'),
    },
  ];
}

function judgeToken({ bot_id, user, team }: Fields): Verdict {
  if (!bot_id) return problem("The token is a person's, not the bot's.", NEW_TOKEN);
  return ok(`The token is that of ${string(user) ?? 'the bot'} in ${string(team) ?? 'its Slack workspace'}.`);
}

function judgeScopes(needed: string[], granted: string[] | undefined): Verdict {
  if (!granted) return skipped('Slack did not say which scopes the token has.');
  const lacking = needed.filter((scope) => !granted.includes(scope));
  if (lacking.length === 0) return ok(`The app has ${needed.join(', ')}.`);
  const verdict = needed === SCOPES.Answers ? problem : warning;
  return verdict(`The app lacks ${lacking.join(', ')}.`, "Paste Foyer's manifest into the app, and install it again.");
}
