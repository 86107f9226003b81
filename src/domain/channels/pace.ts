import { step } from '../../platform/database/step.ts';

/** Books a stretch of a channel's sending time, starting no sooner than `from`, and gives when it starts. */
export const bookSendingTime = step<{ workspaceId: string; channelId: string; from: number; lengthMs: number }, number>(
  'book_sending_time',
);
