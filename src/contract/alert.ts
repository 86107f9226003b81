import { z } from 'zod';
import { Email, WebAddress } from './basics.ts';

export const AlertKind = z.enum([
  'channel-paused',
  'channel-notice',
  'send-failed',
  'model-failing',
  'tool-failing',
  'member-unanswered',
  'loop',
  'budget',
  'handoff',
  'crm-failing',
  'application',
  'follow-up',
  'forward-failing',
]);
export type AlertKind = z.infer<typeof AlertKind>;

export const ALERT_TITLES: Record<AlertKind, string> = {
  'channel-paused': 'A channel cannot send',
  'channel-notice': 'A notice about a channel',
  'send-failed': 'A message was not delivered',
  'model-failing': 'A model is failing',
  'tool-failing': 'A tool is failing',
  'member-unanswered': 'A member got no answer',
  loop: 'An agent stopped replying to someone',
  budget: "The month's budget is spent",
  handoff: 'A customer is waiting for a person',
  'crm-failing': 'Leads or events are not getting through',
  application: 'A job application has come in',
  'follow-up': 'A follow-up could not be sent',
  'forward-failing': 'Messages are not reaching the old bot',
};

/** The console's screen on which it is mended. */
export function pathToMend(slug: string, { kind, subject }: { kind: AlertKind; subject: string }): string {
  const [key = ''] = subject.split(' ');
  const screens: Record<AlertKind, string> = {
    'channel-paused': `settings/channels/${key}`,
    'channel-notice': `settings/channels/${key}`,
    'send-failed': `settings/channels/${key}`,
    'model-failing': `settings/models/${key}`,
    'tool-failing': 'settings/tools',
    'member-unanswered': 'agents',
    loop: `inbox/${key}`,
    budget: 'settings',
    handoff: `inbox/${key}`,
    'crm-failing': 'settings/crm',
    application: 'leads/applications',
    'follow-up': 'settings/follow-ups',
    'forward-failing': 'agents',
  };
  return `/w/${slug}/${screens[kind]}`;
}

export const MailServer = z.strictObject({
  host: z.string().trim().toLowerCase().pipe(z.hostname('Write a host name, such as smtp.example.com.')),
  port: z.int().min(1).max(65_535).default(587),
  security: z.enum(['starttls', 'tls', 'none']).default('starttls'),
  username: z.string().trim().max(320).default(''),
  password: z.string().max(4000).optional(),
  from: Email,
});
export type MailServer = z.infer<typeof MailServer>;

export const EmailDestination = MailServer.extend({ to: z.array(Email).min(1, 'Add an address.').max(20) });
export type EmailDestination = z.infer<typeof EmailDestination>;

/** As Standard Webhooks writes it: at least 24 random bytes. */
export const SigningSecret = z
  .string()
  .trim()
  .regex(
    /^whsec_([A-Za-z0-9+/]{4}){8,22}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/,
    'Write "whsec_" and then 24 to 64 random bytes in base64.',
  );

export const WebhookDestination = z.strictObject({ url: WebAddress, secret: SigningSecret.optional() });
export type WebhookDestination = z.infer<typeof WebhookDestination>;

export const DestinationKind = z.enum(['email', 'webhook']);
export type DestinationKind = z.infer<typeof DestinationKind>;
