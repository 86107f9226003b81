import { z } from 'zod';
import { Email, Key, Name } from './basics.ts';

export const MAX_MATTERS = 5000;

export const MatterSettings = z.strictObject({
  key: Key,
  name: Name,
  members: z.array(Email).max(1000).default([]),
  restricted: z.boolean().default(false).describe('Its answers and its name are shown only in the app.'),
});
export type MatterSettings = z.infer<typeof MatterSettings>;
