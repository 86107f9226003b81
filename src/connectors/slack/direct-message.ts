import type { SlackSettings } from '../../contract/channel.ts';
import type { Outbound } from '../../platform/outbound.ts';
import { shorten } from '../../platform/text.ts';
import type { SendOutcome } from '../channel.ts';
import { fields, string } from '../fields.ts';
import { failedBeforeSending } from '../outcomes.ts';
import { slackApi } from './api.ts';
import { section } from './mrkdwn.ts';
import { outcomeOfPost, saying } from './post.ts';

// Even fully escaped, a line this long fits a section.
const MAX_LINE = 450;
const MAX_QUOTES = 20;

/** Alerts a member. Of many quotes, the last are shown. Never throws. */
export async function directMessage(
  settings: SlackSettings,
  outbound: Outbound,
  to: { userId: string } | { email: string },
  { title, quoted, link }: { title: string; quoted: string[]; link: string },
): Promise<SendOutcome> {
  const api = slackApi(settings, outbound);
  const found = 'email' in to ? await api('users.lookupByEmail', to) : { body: { user: { id: to.userId } } };
  if (found.failure) return failedBeforeSending(found.failure);
  const opened = await api('conversations.open', { users: fields(found.body.user).id });
  if (opened.failure) return failedBeforeSending(opened.failure);

  const channel = string(fields(opened.body.channel).id) ?? '';
  const heading = oneLine(title);
  const quotes = quoted.slice(-MAX_QUOTES).map((text) => `> ${oneLine(text)}`);
  const blocks = [heading, ...quotes, link].filter(Boolean).map(section);
  return outcomeOfPost(channel, await api('chat.postMessage', { channel, ...saying(heading), blocks }));
}

/** A line break would let a customer's words leave their quote and pass for Foyer's. */
function oneLine(text: string): string {
  return shorten(text.replace(/\s+/g, ' ').trim(), MAX_LINE);
}
