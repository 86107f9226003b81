import type { Address, SendOutcome } from '../channel.ts';
import { type Fields, string } from '../fields.ts';
import { failed } from '../outcomes.ts';
import type { Answer, SlackApi } from './api.ts';
import { toMrkdwn } from './mrkdwn.ts';
import { externalIdOf } from './webhook.ts';

/** The arguments for a message that shows `text` and no more: no mention is made of it, and no link is fetched. */
export function saying(text: string): Fields {
  return { text: toMrkdwn(text), parse: 'none', link_names: false, unfurl_links: false, unfurl_media: false };
}

export function post(api: SlackApi, { channel, threadTs }: Address, message: Fields): Promise<Answer> {
  return api('chat.postMessage', { channel, thread_ts: threadTs, ...message });
}

export async function remove(api: SlackApi, { channel }: Address, ts: string): Promise<void> {
  await api('chat.delete', { channel, ts });
}

export function outcomeOfPost(channel: string, { body, failure }: Answer): SendOutcome {
  if (failure) return failed(failure);
  const ts = string(body.ts);
  if (ts) return { accepted: true, externalId: externalIdOf(channel, ts) };
  return failed({ kind: 'unknown', reason: 'Slack answered without an ID for the message.' });
}
