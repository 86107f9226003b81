import { z } from 'zod';

export class Refusal extends Error {
  readonly needed?: string;

  constructor(code: string, needed?: string) {
    super(code);
    this.needed = needed;
  }
}

export function refuseUnless(condition: unknown, code: string): asserts condition {
  if (!condition) throw new Refusal(code);
}

const text = (max: number) => z.string().min(1).max(max);

const Button = z.strictObject({
  type: z.literal('button'),
  action_id: text(255),
  value: text(2000),
  text: z.strictObject({ type: z.literal('plain_text'), text: text(75) }),
});

const Block = z.union([
  z.strictObject({
    type: z.literal('section'),
    text: z.strictObject({ type: z.literal('mrkdwn'), text: text(3000), verbatim: z.boolean().optional() }),
  }),
  z.strictObject({
    type: z.literal('actions'),
    elements: z
      .array(Button)
      .min(1)
      .max(25)
      .refine((buttons) => new Set(buttons.map((button) => button.action_id)).size === buttons.length),
  }),
]);

const Metadata = z.strictObject({ event_type: z.string().regex(/^[\w-]+$/), event_payload: z.looseObject({}) });

/** Gives what a post or an edit shows. A post over 4,000 bytes is refused too, where Slack would cut it up. */
export function checkMessage({ text = '', blocks, metadata, link_names, parse }: any) {
  refuseUnless(text || blocks, 'no_text');
  refuseUnless(Buffer.byteLength(text) <= 4000, 'msg_too_long');
  refuseUnless(z.array(Block).max(50).optional().safeParse(blocks).success, 'invalid_blocks');
  refuseUnless(Metadata.optional().safeParse(metadata).success, 'invalid_metadata_format');
  const sections = (blocks ?? []).flatMap((block) => block.text ?? []);
  const pings = [{ text, verbatim: !link_names && parse !== 'full' }, ...sections].flatMap(pingsIn);
  return { text, blocks, metadata, pings };
}

export function pingsIn({ text, verbatim }: { text: string; verbatim?: boolean }): string[] {
  return text.match(verbatim ? /<[@!][^>]*>/g : /<[@!][^>]*>|(?<!\w)@(here|channel|everyone)\b/g) ?? [];
}
