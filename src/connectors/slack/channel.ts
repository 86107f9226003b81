import type { SlackSettings } from '../../contract/channel.ts';
import type { Choice } from '../../contract/message.ts';
import type { Outbound } from '../../platform/outbound.ts';
import type { Address, Channel, ChannelTraits, Send, SendOutcome } from '../channel.ts';
import { type Fields, string } from '../fields.ts';
import { slackApi } from './api.ts';
import { slackFiles } from './files.ts';
import { section } from './mrkdwn.ts';
import { outcomeOfPost, saying } from './post.ts';
import { renderForSlack } from './render.ts';
import { DELIVERY_EVENT } from './webhook.ts';

export { directMessage } from './direct-message.ts';
export { renderForSlack };

export const slackTraits: ChannelTraits = { name: 'Slack', gathers: false, keepsToTopics: false };

/** Slack takes about one message a second in each channel, with bursts, and some hundreds a minute in all. */
const PACE = { sendsPerSecond: 5, perPerson: { everyMs: 1000, burst: 10 } };

export interface SlackChannel extends Channel {
  /** Undefined while Slack cannot be asked. */
  botUserId(): Promise<string | undefined>;
}

export function slackChannel(settings: SlackSettings, outbound: Outbound): SlackChannel {
  const api = slackApi(settings, outbound);
  const files = slackFiles(settings, outbound);
  let botUserId: Promise<string | undefined> | undefined;

  const post = ({ channel, threadTs }: Address, message: Fields) =>
    api('chat.postMessage', { channel, thread_ts: threadTs, ...message });

  async function remove({ channel }: Address, ts: string): Promise<void> {
    await api('chat.delete', { channel, ts });
  }

  async function sendMessage(send: Send): Promise<SendOutcome> {
    const { to, replaces } = send;
    const { channel = '' } = to;
    const message = messageOf(send);
    if (replaces) {
      const edit = await api('chat.update', { channel, ts: replaces, ...message });
      // After a passing failure the next try edits it again, and after an unknown one it may be the answer by now.
      if (edit.failure?.kind !== 'permanent') return outcomeOfPost(channel, edit);
      await remove(to, replaces);
    }
    return outcomeOfPost(channel, await post(to, message));
  }

  return {
    traits: { ...slackTraits, pace: PACE },
    render: renderForSlack,

    async send(send) {
      if (send.part.kind !== 'file') return sendMessage(send);
      const outcome = await files.send(send, send.part.attachment);
      // A message cannot be edited into a file.
      if (send.replaces) await remove(send.to, send.replaces);
      return outcome;
    },

    /** Slack shows no typing for an app: the placeholder does that job. */
    async indicate() {},
    placeholder: { post: async (to, text) => string((await post(to, saying(text))).body?.ts), remove },
    fetchMedia: files.download,

    botUserId() {
      botUserId ??= api('auth.test').then(({ body }) => {
        if (!body) botUserId = undefined;
        return string(body?.user_id);
      });
      return botUserId;
    },
  };
}

function messageOf({ part, deliveryId }: Send): Fields {
  return {
    ...saying(part.text),
    blocks:
      'choices' in part ? [section(part.text), { type: 'actions', elements: part.choices.map(button) }] : undefined,
    metadata: { event_type: DELIVERY_EVENT, event_payload: { delivery_id: deliveryId } },
  };
}

function button({ id, label }: Choice, index: number): Fields {
  return { type: 'button', action_id: `choice-${index}`, value: id, text: { type: 'plain_text', text: label } };
}
