import { z } from 'zod';

export const AlertKind = z.enum([
  'channel-paused',
  'channel-notice',
  'send-failed',
  'model-failing',
  'member-unanswered',
  'loop',
  'budget',
  'handoff',
]);
export type AlertKind = z.infer<typeof AlertKind>;
