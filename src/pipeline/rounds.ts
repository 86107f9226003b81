import { listWorkspaceIds } from '../domain/workspaces/directory.ts';
import type { Step } from '../platform/database/step.ts';
import type { Platform } from '../platform/platform.ts';
import type { Setup, Setups } from './setup.ts';

/** Visits the workspaces one by one. One that fails keeps no other from its visit. */
export async function eachWorkspace(platform: Platform, visit: (workspaceId: string) => Promise<unknown>) {
  for (const workspaceId of await listWorkspaceIds(platform.db.shared)) {
    await visit(workspaceId).catch(reportFor(platform, workspaceId));
  }
}

/** The same for a frequent round: one statement first asks all of them what there is to do. */
export async function eachAnswer<Question, Answer>(
  platform: Platform,
  ask: Step<Question & { workspaceId: string }, Answer | null>,
  question: Question,
  visit: (workspaceId: string, answer: Answer) => Promise<unknown>,
): Promise<void> {
  const { shared, store } = platform.db;
  const asked = (await listWorkspaceIds(shared)).map((workspaceId) => ({ ...question, workspaceId }));
  const answers = await ask(store, asked);
  for (const [index, { workspaceId }] of asked.entries()) {
    const answer = answers[index];
    if (answer) await visit(workspaceId, answer).catch(reportFor(platform, workspaceId));
  }
}

/** Oldest first. One whose settings cannot be read is left out, and keeps no other from being served. */
export async function readableSetups({ db, log }: Platform, setups: Setups): Promise<Setup[]> {
  const reading = (await listWorkspaceIds(db.shared)).map((workspaceId) =>
    setups.get(workspaceId).catch((err) => log.error({ err, workspaceId }, "a workspace's settings cannot be read")),
  );
  return (await Promise.all(reading)).filter((setup) => setup !== undefined);
}

function reportFor({ log }: Platform, workspaceId: string) {
  return (err: unknown) => log.error({ err, workspaceId }, "a workspace's housekeeping failed");
}
