import type { WhatsAppSettings } from '../../contract/channel.ts';
import type { Attachment, Part, Template } from '../../contract/message.ts';
import type { Outbound } from '../../platform/outbound.ts';
import type { Channel, ChannelTraits, Send, SendOutcome } from '../channel.ts';
import { type Fields, list, string } from '../fields.ts';
import { FILE_MISSING, failed, failedBeforeSending } from '../outcomes.ts';
import { graphApi } from './graph.ts';
import { listedForm, recipientOf } from './identity.ts';
import { download, messageTypeOf, refusalOfFile, upload } from './media.ts';
import { renderForWhatsApp } from './render.ts';
import { messageIdOf } from './webhook.ts';

export { renderForWhatsApp };

export const whatsAppTraits: ChannelTraits = {
  name: 'WhatsApp',
  gathers: true,
  keepsToTopics: true,
  windowMs: 24 * 60 * 60 * 1000,
};

const NOT_A_TEST_RECIPIENT = '131030';
const PER_PERSON = { everyMs: 6000, burst: 45 };

export function whatsAppChannel(settings: WhatsAppSettings, outbound: Outbound): Channel {
  const { phoneNumberId, sendsPerSecond } = settings;
  const graph = graphApi(settings, outbound);
  const post = (message: Fields) =>
    graph.post(`${phoneNumberId}/messages`, { messaging_product: 'whatsapp', ...message });

  async function sendMessage({ to, deliveryId }: Send, type: string, content: Fields): Promise<SendOutcome> {
    const message = { recipient_type: 'individual', type, [type]: content, biz_opaque_callback_data: deliveryId };
    const first = await post({ ...message, ...recipientOf(to) });
    const listed = first.failure?.code === NOT_A_TEST_RECIPIENT && listedForm(to);
    const { body, failure } = listed ? await post({ ...message, ...recipientOf(listed) }) : first;
    if (failure) return failed(failure);
    const externalId = string(list(body.messages)[0]?.id);
    if (externalId) return { accepted: true, externalId };
    return failed({ kind: 'unknown', reason: 'WhatsApp answered without an ID for the message.' });
  }

  async function sendFile(send: Send, attachment: Attachment, caption: string): Promise<SendOutcome> {
    if (!send.file) return failed(FILE_MISSING);
    const reason = refusalOfFile(attachment, send.file.length);
    if (reason) return failed({ kind: 'permanent', code: 'file', reason });
    const { body, failure } = await upload(graph, phoneNumberId, attachment, send.file);
    if (failure) return failedBeforeSending(failure);
    const type = messageTypeOf(attachment);
    return sendMessage(send, type, {
      id: string(body.id),
      caption: caption || undefined,
      filename: type === 'document' ? attachment.name : undefined,
      voice: (attachment.kind === 'voice' && attachment.mimeType.startsWith('audio/ogg')) || undefined,
    });
  }

  async function sendTemplate(send: Send, { name, language, parameters }: Template): Promise<SendOutcome> {
    const values = Object.entries(parameters).map(([key, value]) => ({
      type: 'text',
      parameter_name: Array.isArray(parameters) ? undefined : key,
      // Meta refuses line breaks, tabs and runs of spaces in a value.
      text: value.replace(/\s+/g, ' ').trim().toWellFormed(),
    }));
    const empty = values.findIndex(({ text }) => !text);
    if (empty >= 0) {
      const which = values[empty]?.parameter_name ?? empty + 1;
      return failed({
        kind: 'permanent',
        reason: `The template "${name}" has no value for {{${which}}}. Give it one.`,
      });
    }
    return sendMessage(send, 'template', {
      name,
      language: { code: language.replace('-', '_') },
      components: values.length > 0 ? [{ type: 'body', parameters: values }] : undefined,
    });
  }

  return {
    traits: { ...whatsAppTraits, pace: { sendsPerSecond, perPerson: PER_PERSON } },
    render: renderForWhatsApp,

    async send(send) {
      if (!phoneNumberId) {
        return failed({
          kind: 'channel-stopped',
          reason: "The channel has no phone number ID. Copy it from Meta's site.",
        });
      }
      const { part } = send;
      switch (part.kind) {
        case 'text':
          return sendMessage(send, 'text', { body: part.text });
        case 'buttons':
        case 'list':
          return sendMessage(send, 'interactive', interactiveOf(part));
        case 'template':
          return sendTemplate(send, part.template);
        case 'file':
          return sendFile(send, part.attachment, part.text);
      }
    },

    async indicate(_to, externalId) {
      await post({ status: 'read', message_id: messageIdOf(externalId), typing_indicator: { type: 'text' } });
    },

    fetchMedia: (attachment, maxBytes) => download(settings, outbound, attachment, maxBytes),

    async chatLink(text) {
      const { body } = await graph.get(phoneNumberId, { fields: 'display_phone_number' });
      const digits = string(body?.display_phone_number)?.replace(/\D/g, '');
      return digits && `https://wa.me/${digits}?text=${encodeURIComponent(text)}`;
    },
  };
}

function interactiveOf(part: Extract<Part, { kind: 'buttons' | 'list' }>): Fields {
  const body = { text: part.text };
  if (part.kind === 'buttons') {
    const buttons = part.choices.map(({ id, label }) => ({ type: 'reply', reply: { id, title: label } }));
    return { type: 'button', body, action: { buttons } };
  }
  const rows = part.choices.map(({ id, label, description }) => ({ id, title: label, description }));
  return { type: 'list', body, action: { button: part.button, sections: [{ title: part.button, rows }] } };
}
