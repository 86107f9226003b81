import { createHash, createHmac, randomInt, randomUUID } from 'node:crypto';

export interface GraphSend {
  id: string;
  /** Digits, or a business-scoped user ID. */
  to: string;
  text: string;
  body: any;
  callbackData?: string;
  at: number;
}

/** A Graph error, a bare HTTP status as from a proxy, or a connection that hangs or drops. */
type Fault =
  { code: number; details?: string } | { status: number } | 'hang' | 'drop' | 'accept-then-hang' | 'accept-then-drop';

/** A phone, a business-scoped user ID, or both. */
type From = string | string[] | { phone?: string; userId?: string; bsuid?: string };
/** `timestamp` is a date or Unix seconds. Anything else goes into the message, such as `context`. */
type Overrides = { id?: string; timestamp?: Date | number | string; name?: string; [field: string]: unknown };

/** `components` are those besides the body, as Meta lists them. */
type GraphTemplate = {
  name: string;
  language: string;
  body: string;
  status?: string;
  category?: string;
  components?: object[];
};

export type GraphNumber = ReturnType<typeof createNumber>;

/** Above 2^53, as Meta's can be. */
export const uniqueId = () => `9${randomInt(1e8, 1e9)}${randomInt(1e8, 1e9)}`;

const isUserId = (who: string) => /^[A-Z]{2}\./.test(who);
const digits = (phone?: string) => phone?.replace(/\D/g, '');
const seconds = (at: Overrides['timestamp'] = new Date()) => String(at instanceof Date ? Math.floor(+at / 1000) : at);

export function createNumber(apiUrl: string, overrides: object) {
  const settings = {
    kind: 'whatsapp' as const,
    apiUrl,
    apiVersion: 'v26.0',
    appId: uniqueId(),
    businessAccountId: uniqueId(),
    phoneNumberId: uniqueId(),
    accessToken: `EAA${randomUUID()}`,
    appSecret: randomUUID(),
    verifyToken: randomUUID(),
    sendsPerSecond: 80,
    ...overrides,
  };

  const number = {
    settings,
    /** The token that Meta accepts. Change it, and the one in `settings` is dead. */
    accessToken: settings.accessToken,
    /** Set for one of Meta's test numbers: the only phones that it reaches, as digits. */
    testRecipients: undefined as string[] | undefined,
    sends: [] as GraphSend[],
    refused: [] as (GraphSend & { code?: number; details?: string })[],
    receipts: [] as { messageId: string; typing: boolean; at: number }[],
    /** Sees each valid send before it is accepted. */
    script: undefined as ((send: GraphSend) => Fault | undefined | Promise<Fault | undefined>) | undefined,
    media: new Map<string, { bytes: Uint8Array; mimeType: string; sha256: string; notFound: number; url?: string }>(),
    templates: [{ name: 'hello_world', language: 'en_US', body: 'Hello World' }] as GraphTemplate[],
    /** What the management calls report. It starts as a healthy set-up whose callback is yet to be set. */
    app: {
      secret: settings.appSecret,
      scopes: ['whatsapp_business_messaging', 'whatsapp_business_management'],
      tokenExpiresAt: 0,
      subscribed: true,
      fields: ['messages', 'user_preferences', 'account_update'],
      isOnBusinessApp: false,
      callbackUrl: undefined as string | undefined,
      overrideUrl: undefined as string | undefined,
      status: 'CONNECTED',
      platformType: 'CLOUD_API',
      canSend: 'AVAILABLE',
      funded: true,
    },
    webhook: webhooksOf(settings),

    owns: (id: string): boolean =>
      id === settings.phoneNumberId ||
      id === settings.businessAccountId ||
      id === settings.appId ||
      number.media.has(id),

    sentTo: (who: string): GraphSend[] => number.sends.filter(({ to }) => to === (isUserId(who) ? who : digits(who))),

    /** Gives the media ID. The first `notFound` downloads get a 404; `url` puts the file elsewhere. */
    addMedia(bytes: Uint8Array, mimeType: string, options: { notFound?: number; url?: string } = {}): string {
      const id = uniqueId();
      const sha256 = createHash('sha256').update(bytes).digest('hex');
      number.media.set(id, { bytes, mimeType, sha256, notFound: 0, ...options });
      return id;
    },

    /** A template, approved unless `more` says otherwise, with `{{1}}` or `{{name}}` in its body. */
    addTemplate(name: string, language: string, body: string, more: Partial<GraphTemplate> = {}): void {
      number.templates.push({ name, language, body, ...more });
    },

    async post(foyerUrl: string, envelope: object | string, { secret = settings.appSecret } = {}): Promise<number> {
      const body = typeof envelope === 'string' ? envelope : asMetaWrites(envelope);
      const signature = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
      const headers = { 'content-type': 'application/json', 'x-hub-signature-256': signature };
      const response = await fetch(`${foyerUrl}/webhooks/whatsapp`, { method: 'POST', headers, body });
      await response.arrayBuffer();
      return response.status;
    },
  };
  return number;
}

function asMetaWrites(envelope: object): string {
  return JSON.stringify(envelope)
    .replaceAll('/', '\\/')
    .replace(/[@\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function identify(from: From) {
  const given = (typeof from === 'string' ? [from] : Object.values(from)).filter(Boolean);
  return { phone: digits(given.find((who) => !isUserId(who))), userId: given.find(isUserId) };
}

function webhooksOf({ businessAccountId, phoneNumberId }) {
  function envelope(value: object, field = 'messages'): any {
    const metadata = { display_phone_number: '15550100000', phone_number_id: phoneNumberId };
    const ofAccount = /^(account_|message_template_|template_|business_)/.test(field);
    const changes = [{ field, value: ofAccount ? value : { messaging_product: 'whatsapp', metadata, ...value } }];
    return { object: 'whatsapp_business_account', entry: [{ id: businessAccountId, changes }] };
  }

  function message(from: From, fields: object, overrides: Overrides = {}) {
    const { id = `wamid.in${uniqueId()}`, timestamp, name = 'Dana', ...more } = overrides;
    const { phone, userId } = identify(from);
    const sent: any = { from: phone, from_user_id: userId, id, timestamp: seconds(timestamp), ...fields, ...more };
    const contacts = sent.type === 'system' ? undefined : [{ profile: { name }, wa_id: phone, user_id: userId }];
    return envelope({ contacts, messages: [sent] });
  }

  function status(
    send: Pick<GraphSend, 'id' | 'to' | 'callbackData'>,
    state: 'sent' | 'delivered' | 'read' | 'played' | 'failed',
    { code = 131026, withoutCallbackData = false, billable = false, category = 'service' } = {},
  ) {
    const pricing = { pricing_model: 'PMP', type: billable ? 'regular' : 'free_customer_service', category, billable };
    const errors = [{ code, title: 'Message failed', message: 'Message failed', error_data: { details: 'Scripted' } }];
    const reported = {
      id: send.id,
      status: state,
      timestamp: seconds(),
      [isUserId(send.to) ? 'recipient_user_id' : 'recipient_id']: send.to,
      biz_opaque_callback_data: withoutCallbackData ? undefined : send.callbackData,
      ...(state === 'failed' ? { errors } : { pricing }),
    };
    return envelope({ statuses: [reported] });
  }

  const text = (from: From, body: string, overrides?: Overrides) =>
    message(from, { type: 'text', text: { body } }, overrides);

  /** What staff sent from the WhatsApp Business app. */
  function echo(to: From, body: string, { id = `wamid.echo${uniqueId()}`, timestamp, ...more }: Overrides = {}) {
    const { phone, userId } = identify(to);
    const sent = { from: '15550100000', to: phone, to_user_id: userId, id, timestamp: seconds(timestamp) };
    return envelope({ message_echoes: [{ ...sent, type: 'text', text: { body }, ...more }] }, 'smb_message_echoes');
  }

  function preference(from: From, value: 'stop' | 'resume' | 'signup', { timestamp }: Overrides = {}) {
    const { phone, userId } = identify(from);
    const chosen = { wa_id: phone, user_id: userId, category: 'marketing_messages', value };
    return envelope({ user_preferences: [{ ...chosen, timestamp: Number(seconds(timestamp)) }] }, 'user_preferences');
  }

  return { envelope, message, text, status, echo, preference };
}
