import type { Attachment, MessageContent } from '../../contract/message.ts';
import { type Fields, fields, joined, list, parseFields, string } from '../fields.ts';

interface Said {
  text: string;
  content: MessageContent;
}

/** Kinds of message that ask for no reply. */
const SILENT = new Set(['reaction', 'request_welcome', 'call_permission_reply', 'pin', 'keep_in_chat', 'poll_update']);

/** What a message says, or nothing if it asks for no reply. */
export function readContent(message: Fields): Said | undefined {
  const type = string(message.type) ?? 'unknown';
  const body = fields(message[type]);
  const kind = type === 'interactive' || type === 'unsupported' ? (string(body.type) ?? type) : type;
  if (SILENT.has(kind)) return undefined;

  const said = readKind(kind, type === 'interactive' ? fields(body[kind]) : body);
  const readable = type !== 'unsupported' && (said.text !== '' || Object.keys(said.content).length > 0);
  const { text, content } = readable ? said : { text: '', content: { unreadable: kind } };
  return { text, content: { ...content, ...readOrigin(message) } };
}

function readKind(kind: string, body: Fields): Said {
  switch (kind) {
    case 'text':
      return plain(string(body.body));
    case 'image':
    case 'video':
    case 'audio':
    case 'document':
    case 'sticker':
      return readMedia(body.voice === true ? 'voice' : kind, body);
    case 'button':
      return tap(body.text, body.payload);
    case 'button_reply':
      return tap(body.title, body.id);
    case 'list_reply':
      // A label too long for a row's title is written in full in its description.
      return tap(string(body.title)?.endsWith('…') ? (body.description ?? body.title) : body.title, body.id);
    case 'location':
      return plain(writePlace(body));
    case 'contacts':
      return plain(joined(list(body).map(writeCard), '\n\n'));
    case 'order':
      return plain(writeOrder(body));
    case 'nfm_reply':
      return plain(writeForm(body));
    case 'product':
      return plain(section('Product', [body.product_retailer_id]));
    default:
      return plain();
  }
}

function plain(text = ''): Said {
  return { text, content: {} };
}

function tap(label: unknown, id: unknown): Said {
  const chosen = string(id);
  return { text: string(label) ?? chosen ?? '', content: chosen ? { chosen } : {} };
}

function readMedia(kind: Attachment['kind'], media: Fields): Said {
  const text = string(media.caption) ?? '';
  const source = string(media.id);
  if (!source) return { text, content: { unreadable: kind } };
  const mimeType = string(media.mime_type)?.split(';')[0]?.trim() || 'application/octet-stream';
  return { text, content: { attachments: [{ kind, mimeType, name: string(media.filename), source }] } };
}

/** The product, the ad or the other chat that a message comes from. */
function readOrigin(message: Fields): MessageContent {
  const origin: MessageContent = {};
  const context = fields(message.context);
  const product = string(fields(context.referred_product).product_retailer_id);
  if (product) origin.product = product;
  if (context.forwarded || context.frequently_forwarded) origin.forwarded = true;
  if (message.referral) {
    const ad = fields(message.referral);
    origin.referral = {
      headline: string(ad.headline),
      body: string(ad.body),
      url: string(ad.source_url),
      adId: string(ad.source_id),
      clickId: string(ad.ctwa_clid),
    };
  }
  return origin;
}

function section(title: string, lines: unknown[]): string {
  const body = joined(lines, '\n');
  return body && `${title}:\n${body}`;
}

function writePlace(place: Fields): string {
  return section('Location', [place.name, place.address, joined([place.latitude, place.longitude], ', '), place.url]);
}

function writeCard(card: Fields): string {
  const name = fields(card.name);
  const org = fields(card.org);
  const details = [
    string(name.formatted_name) ??
      joined([name.prefix, name.first_name, name.middle_name, name.last_name, name.suffix], ' '),
    joined([org.title, org.department, org.company], ', '),
    ...list(card.phones).map(({ phone, wa_id }) => phone ?? wa_id),
    ...list(card.emails).map(({ email }) => email),
    ...list(card.addresses).map((at) => joined([at.street, at.city, at.state, at.zip, at.country], ', ')),
    ...list(card.urls).map(({ url }) => url),
    string(card.birthday) && `Born ${string(card.birthday)}`,
  ];
  return section('Contact card', details) || section('Contact card', [card.vcard]);
}

function writeOrder(order: Fields): string {
  const items = list(order.product_items).map((item) => {
    const price = joined([item.item_price, item.currency], ' ');
    return joined([joined([item.quantity, item.product_retailer_id], ' × '), price && `at ${price} each`], ' ');
  });
  return section('Order', [...items, order.text]);
}

function writeForm(form: Fields): string {
  const { flow_token: _ours, ...answers } = parseFields(string(form.response_json) ?? '');
  return section('Form', writeAnswers(answers, 0)) || section('Form', [form.body]);
}

const MAX_FORM_DEPTH = 8;

function writeAnswers(answers: Fields, depth: number): string[] {
  if (depth > MAX_FORM_DEPTH) return [];
  return Object.entries(answers).flatMap(([question, answer]) => {
    const values: unknown[] = Array.isArray(answer) ? answer : [answer];
    const simple = values.filter((value) => typeof value !== 'object');
    const nested = values.flatMap((value) => writeAnswers(fields(value), depth + 1));
    return simple.length > 0 ? [`${question}: ${simple.join(', ')}`, ...nested] : nested;
  });
}
