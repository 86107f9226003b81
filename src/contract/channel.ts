import { z } from 'zod';
import { Secret, WebAddress } from './basics.ts';

const MetaId = z
  .string()
  .trim()
  .regex(/^\d{0,30}$/, "Copy the ID from Meta's dashboard: it is digits only, and is not the phone number.")
  .default('');

export const WhatsAppSettings = z.strictObject({
  kind: z.literal('whatsapp'),
  apiUrl: WebAddress.default('https://graph.facebook.com'),
  apiVersion: z
    .string()
    .regex(/^v\d+\.\d+$/, 'Write a Graph API version, such as "v26.0".')
    .default('v26.0'),
  appId: MetaId,
  businessAccountId: MetaId,
  phoneNumberId: MetaId,
  accessToken: Secret,
  appSecret: Secret,
  verifyToken: Secret,
  sendsPerSecond: z.number().positive().default(80),
  forwardTo: WebAddress.optional().describe(
    'The webhook of the bot that Foyer replaces. It gets whoever is not in the rollout.',
  ),
});
export type WhatsAppSettings = z.infer<typeof WhatsAppSettings>;

/** Without the last two, an opt-out in WhatsApp's settings or a restriction by Meta goes unheard. */
export const WEBHOOK_FIELDS = ['messages', 'user_preferences', 'account_update'];
/** Without it, the agent speaks over someone who answers from the WhatsApp Business app. */
export const ECHOES_FIELD = 'smb_message_echoes';

export const SlackSettings = z.strictObject({
  kind: z.literal('slack'),
  apiUrl: WebAddress.default('https://slack.com/api'),
  botToken: Secret,
  signingSecret: Secret,
});
export type SlackSettings = z.infer<typeof SlackSettings>;

/** What a check of a connection found, one row for each question that it asks. */
export const Finding = z.object({
  title: z.string(),
  state: z.enum(['ok', 'warning', 'problem', 'skipped']),
  detail: z.string(),
  mend: z.string().optional(),
});
export type Finding = z.infer<typeof Finding>;

/** Practice has a channel of its own for each one that it imitates. */
export const PlaygroundSettings = z.strictObject({
  kind: z.literal('playground'),
  imitates: z.enum(['whatsapp', 'slack']),
});
export type PlaygroundSettings = z.infer<typeof PlaygroundSettings>;

const PanelSettings = z.strictObject({ kind: z.literal('panel') });

export const ChannelSettings = z.discriminatedUnion('kind', [
  WhatsAppSettings,
  SlackSettings,
  PanelSettings,
  PlaygroundSettings,
]);
export type ChannelSettings = z.infer<typeof ChannelSettings>;
