import { z } from 'zod';
import { LanguageCode } from './basics.ts';

const TemplateName = z.strictObject({
  name: z.string().regex(/^[a-z0-9_]{1,512}$/, "Write the template's name as Meta shows it, such as lead_follow_up."),
  language: z.string().regex(/^[a-z]{2,3}(_[A-Z]{2})?$/, 'Write Meta\'s language code, such as "en_US" or "ar".'),
});

export const FollowUps = z.strictObject({
  enabled: z.boolean().default(false),
  quietHours: z.number().min(1).max(720).default(24).describe('Under 24, the nudge can go without a template.'),
  maxAgeDays: z.number().min(1).max(90).default(7).describe('Leads that have been quiet for longer are left alone.'),
  templates: z
    .record(LanguageCode, TemplateName)
    .default({})
    .describe("For each language, the approved template to send once Meta's window has closed. It has no variables."),
});
export type FollowUps = z.infer<typeof FollowUps>;
