import type { SlackSettings } from '../../contract/channel.ts';
import type { Choice } from '../../contract/message.ts';
import type { Outbound } from '../../platform/outbound.ts';
import type { Send, SendOutcome } from '../channel.ts';
import type { Fields } from '../fields.ts';
import { type SlackApi, slackApi } from './api.ts';
import { slackFiles } from './files.ts';
import { section } from './mrkdwn.ts';
import { outcomeOfPost, post, remove, saying } from './post.ts';
import { DELIVERY_EVENT } from './webhook.ts';

export async function sendToSlack(settings: SlackSettings, outbound: Outbound, send: Send): Promise<SendOutcome> {
  const api = slackApi(settings, outbound);
  if (send.part.kind !== 'file') return sendMessage(api, send);
  const outcome = await slackFiles(settings, outbound).send(send, send.part.attachment);
  // A message cannot be edited into a file.
  if (send.replaces) await remove(api, send.to, send.replaces);
  return outcome;
}

async function sendMessage(api: SlackApi, send: Send): Promise<SendOutcome> {
  const { to, replaces } = send;
  const { channel = '' } = to;
  const message = messageOf(send);
  if (replaces) {
    const edit = await api('chat.update', { channel, ts: replaces, ...message });
    // After a passing failure the next try edits it again, and after an unknown one it may be the answer by now.
    if (edit.failure?.kind !== 'permanent') return outcomeOfPost(channel, edit);
    await remove(api, to, replaces);
  }
  return outcomeOfPost(channel, await post(api, to, message));
}

function messageOf({ part, deliveryId }: Send): Fields {
  return {
    ...saying(part.text),
    blocks:
      'choices' in part ? [section(part.text), { type: 'actions', elements: part.choices.map(button) }] : undefined,
    metadata: { event_type: DELIVERY_EVENT + deliveryId, event_payload: { delivery_id: deliveryId } },
  };
}

function button({ id, label }: Choice, index: number): Fields {
  return { type: 'button', action_id: `choice-${index}`, value: id, text: { type: 'plain_text', text: label } };
}
