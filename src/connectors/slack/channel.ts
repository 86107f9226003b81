import type { SlackSettings } from '../../contract/channel.ts';
import type { Outbound } from '../../platform/outbound.ts';
import { type Channel, type ChannelTraits, SEND_DEADLINE_MS } from '../channel.ts';
import { withDeadline } from '../deadline.ts';
import { string } from '../fields.ts';
import { slackApi } from './api.ts';
import { slackFiles } from './files.ts';
import { post, remove, saying } from './post.ts';
import { renderForSlack } from './render.ts';
import { sendToSlack } from './send.ts';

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
  let botUserId: Promise<string | undefined> | undefined;

  return {
    traits: { ...slackTraits, pace: PACE },
    render: renderForSlack,
    send: (send) => sendToSlack(settings, withDeadline(outbound, SEND_DEADLINE_MS), send),

    /** Slack shows no typing for an app: the placeholder does that job. */
    async indicate() {},
    placeholder: {
      post: async (to, text) => string((await post(api, to, saying(text))).body?.ts),
      remove: (to, ts) => remove(api, to, ts),
    },
    fetchMedia: slackFiles(settings, outbound).download,

    botUserId() {
      botUserId ??= api('auth.test').then(({ body }) => {
        if (!body) botUserId = undefined;
        return string(body?.user_id);
      });
      return botUserId;
    },
  };
}
