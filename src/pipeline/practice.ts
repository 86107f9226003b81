import { setTimeout as sleep } from 'node:timers/promises';
import type { MessageContent } from '../contract/message.ts';
import { type Answer, answerSince, type PracticeRun } from '../domain/conversations/practice.ts';
import type { Platform } from '../platform/platform.ts';
import type { Door } from './admit/admit.ts';

const FIRST_LOOK_MS = 25;
const LONGEST_PAUSE_MS = 250;

/** Says one thing in a practice conversation, and waits until the pipeline has done all that follows from it. */
export async function exchange(
  { db }: Platform,
  door: Door,
  run: PracticeRun,
  text: string,
  { content, signal }: { content?: MessageContent; signal?: AbortSignal } = {},
): Promise<Answer> {
  const messageId = await door.admitPractice(run, text, content);
  for (let pause = FIRST_LOOK_MS; ; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    await sleep(pause, undefined, { signal });
    const answer = await db.inWorkspace(run.workspaceId, (tx) => answerSince(tx, run, messageId));
    if (answer) return answer;
  }
}
