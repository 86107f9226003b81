import { z } from 'zod';

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

const TimeOfDay = z.string().regex(/^([01]?\d|2[0-3]):[0-5]\d$/, 'Write a time of day, such as "09:00" or "17:30".');

/** In the workspace's time zone. A span that ends at or before its start runs past midnight. None means always open. */
export const OfficeHours = z
  .array(z.strictObject({ days: z.array(z.enum(WEEKDAYS)).min(1).max(7), from: TimeOfDay, to: TimeOfDay }))
  .max(28);
export type OfficeHours = z.infer<typeof OfficeHours>;
