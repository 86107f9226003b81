import { z } from 'zod';

export const Choice = z.object({ id: z.string(), label: z.string(), description: z.string().optional() });
export type Choice = z.infer<typeof Choice>;

export const Attachment = z.object({
  kind: z.enum(['image', 'video', 'audio', 'voice', 'document', 'sticker']),
  mimeType: z.string(),
  name: z.string().optional(),
  /** What the channel needs to fetch it. */
  source: z.string().optional(),
  /** Set once Foyer keeps a copy. */
  fileId: z.string().optional(),
  /** Fetching and reading it are over, for better or worse. */
  opened: z.boolean().optional(),
  /** A document's text, or the words of a voice note. */
  text: z.string().optional(),
  /** Why it could not be fetched or read, for the operator. */
  problem: z.string().optional(),
});
export type Attachment = z.infer<typeof Attachment>;

export const kindOfFile = (mimeType: string): Attachment['kind'] =>
  (['image', 'video', 'audio'] as const).find((kind) => mimeType.startsWith(`${kind}/`)) ?? 'document';

/** The ad that a person came from. */
export const Referral = z
  .object({ headline: z.string(), body: z.string(), url: z.string(), adId: z.string(), clickId: z.string() })
  .partial();
export type Referral = z.infer<typeof Referral>;

/** What a message holds besides its text. Places, contact cards, orders and forms are written out as text. */
export const MessageContent = z
  .object({
    attachments: z.array(Attachment),
    /** Offered by the agent. */
    choices: z.array(Choice),
    /** The ID of the choice that the person tapped. */
    chosen: z.string(),
    /** The text of the message that this one replies to; empty if Foyer never saw it. */
    quoted: z.string(),
    /** The product that the person asks about. */
    product: z.string(),
    /** Who wrote it, in a thread that several people share. */
    speaker: z.string(),
    forwarded: z.boolean(),
    referral: Referral,
    /** The channel did not pass on the content; this names its kind, such as "poll". */
    unreadable: z.string(),
    /** A clear request to stop being contacted, or to start again. */
    consent: z.enum(['stop', 'start']),
    /** The matter has changed, so the reply names it. */
    namesMatter: z.boolean(),
    edited: z.boolean(),
    withdrawn: z.boolean(),
  })
  .partial();
export type MessageContent = z.infer<typeof MessageContent>;

export const Template = z.object({
  name: z.string(),
  language: z.string(),
  /** The body's values: a list for a positional template, a map for a named one. */
  parameters: z.union([z.array(z.string()), z.record(z.string(), z.string())]),
});
export type Template = z.infer<typeof Template>;

/** One message as it crosses a channel, in that channel's own formatting and within its limits. */
export const Part = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('text'), text: z.string() }),
  z.object({ kind: z.literal('buttons'), text: z.string(), choices: z.array(Choice) }),
  z.object({ kind: z.literal('list'), text: z.string(), button: z.string(), choices: z.array(Choice) }),
  z.object({ kind: z.literal('file'), text: z.string(), attachment: Attachment }),
  z.object({ kind: z.literal('template'), text: z.string(), template: Template }),
]);
export type Part = z.infer<typeof Part>;

export const choicesOf = (part: Part): Choice[] => ('choices' in part ? part.choices : []);

/** For where there is nothing to tap. */
export function asText(part: Part): string {
  const choices = choicesOf(part).map(
    ({ label, description }, index) => `  [${index + 1}] ${label}${description ? ` – ${description}` : ''}`,
  );
  return [part.text, ...choices].join('\n');
}
