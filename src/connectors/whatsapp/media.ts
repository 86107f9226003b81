import { FormData } from 'undici';
import type { WhatsAppSettings } from '../../contract/channel.ts';
import type { Attachment } from '../../contract/message.ts';
import type { Outbound, OutboundResponse } from '../../platform/outbound.ts';
import { string } from '../fields.ts';
import { fileTooLarge } from '../outcomes.ts';
import { type Answer, type Graph, graphApi } from './graph.ts';

const DOWNLOAD_DEADLINE_MS = 60_000;
const META_MEDIA_DOMAINS = ['.fbsbx.com', '.fbcdn.net', '.whatsapp.net'];

const MAX_MEGABYTES = { image: 5, audio: 16, video: 16, document: 100, sticker: 0.5 };
const DOCUMENT_TYPES =
  /^(text\/plain|application\/(pdf|msword|vnd\.(ms-excel|ms-powerpoint|openxmlformats-officedocument)))\b/;
const ACCEPTED = 'JPEG, PNG, MP4, MP3, AAC, Ogg, PDF, plain text, Word, Excel or PowerPoint';

/** The type of message that carries a file. */
export function messageTypeOf({ kind, mimeType }: Attachment): Exclude<Attachment['kind'], 'voice'> {
  if (kind === 'sticker' && mimeType === 'image/webp') return 'sticker';
  if (/^image\/(jpeg|png)\b/.test(mimeType)) return 'image';
  if (/^video\/(mp4|3gpp)\b/.test(mimeType)) return 'video';
  return /^audio\/(aac|amr|mpeg|mp4|ogg)\b/.test(mimeType) ? 'audio' : 'document';
}

/** Why WhatsApp would not take a file. Its own refusal comes after the upload, and can read like a wrong ID. */
export function refusalOfFile(attachment: Attachment, bytes: number): string | undefined {
  const type = messageTypeOf(attachment);
  if (type === 'document' && !DOCUMENT_TYPES.test(attachment.mimeType)) {
    return `WhatsApp takes no file of the type ${attachment.mimeType}. Send it as ${ACCEPTED}.`;
  }
  const limit = MAX_MEGABYTES[type];
  return bytes > limit * 2 ** 20 ? `WhatsApp takes no ${type} file over ${limit} MB. Send a smaller one.` : undefined;
}

export function upload(graph: Graph, numberId: string, attachment: Attachment, bytes: Uint8Array): Promise<Answer> {
  const form = new FormData();
  form.set('messaging_product', 'whatsapp');
  form.set('type', attachment.mimeType);
  form.set(
    'file',
    new Blob([bytes as Uint8Array<ArrayBuffer>], { type: attachment.mimeType }),
    attachment.name ?? 'file',
  );
  return graph.post(`${numberId}/media`, form);
}

export async function download(
  settings: WhatsAppSettings,
  outbound: Outbound,
  { source }: Attachment,
  maxBytes: number,
): Promise<Uint8Array> {
  if (!source || !/^[\w-]+$/.test(source)) throw new Error('WhatsApp gave no usable ID for the file.');

  async function attempt(id: string): Promise<OutboundResponse> {
    const { body, failure } = await graphApi(settings, outbound).get(id, { phone_number_id: settings.phoneNumberId });
    if (failure) throw new Error(`WhatsApp did not hand over the file, which it keeps for 7 days. ${failure.reason}`);
    if (Number(string(body.file_size)) > maxBytes) throw fileTooLarge(maxBytes);
    return outbound.request(trustedAddress(string(body.url) ?? '', settings.apiUrl), {
      headers: { authorization: `Bearer ${settings.accessToken}` },
      timeoutMs: DOWNLOAD_DEADLINE_MS,
      maxBytes,
      followRedirects: true,
    });
  }

  let response = await attempt(source);
  // A file's address lasts five minutes; asking again gives a new one.
  if (response.status === 404) response = await attempt(source);
  if (response.status !== 200) throw new Error(`WhatsApp answered HTTP ${response.status} instead of the file.`);
  return response.body;
}

/** The download carries the access token, so it goes only to Meta or to the API's own host. */
function trustedAddress(address: string, apiUrl: string): string {
  if (!URL.canParse(address)) throw new Error('WhatsApp gave no address for the file.');
  const { origin, protocol, hostname } = new URL(address);
  const isMeta = protocol === 'https:' && META_MEDIA_DOMAINS.some((domain) => hostname.endsWith(domain));
  if (isMeta || origin === new URL(apiUrl).origin) return address;
  throw new Error(`The file is at ${origin}, which is not one of Meta's media hosts, so it was not fetched.`);
}
