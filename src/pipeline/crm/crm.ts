import { claimDueSyncs } from '../../domain/crm/sync-state.ts';
import { listWorkspaceIds } from '../../domain/workspaces/directory.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Platform } from '../../platform/platform.ts';
import { repeating } from '../../platform/repeating.ts';
import type { Setups } from '../setup.ts';
import { eventSender } from './events.ts';
import { leadSyncer } from './sync.ts';

const ROUND_MS = 2 * SECOND;
/** HubSpot allows an account five searches a second. */
const SYNCS = { total: 20, perWorkspace: 2 };
/** Enough to keep up with the leads of a workspace that answers as fast as it can. */
const EVENTS = { total: 64, perWorkspace: 16 };

/** Takes leads to the CRM and events to webhooks, apart from any turn, so that neither can delay a reply. */
export function startCrm(platform: Platform, setups: Setups, publicUrl: string): { stop(): Promise<void> } {
  const { queue, log } = platform;
  queue.work('crm', SYNCS, leadSyncer(platform));
  queue.work('event', EVENTS, eventSender(platform, setups, publicUrl));
  const report = (err: unknown) => log.error({ err }, 'looking for leads and events that are due failed');
  const rounds = repeating(ROUND_MS, report, () => queueDueSyncs(platform));
  rounds.wake();
  return rounds;
}

/** Rows are the truth: a try that was put off, or whose job was lost, gets a job here. */
export async function queueDueSyncs({ db, queue, clock }: Platform): Promise<void> {
  const workspaces = (await listWorkspaceIds(db.shared)).map((workspaceId) => ({ workspaceId, now: clock.now() }));
  await db.transaction(async (tx) => {
    const due = await claimDueSyncs(tx, workspaces);
    for (const name of ['crm', 'event'] as const) {
      const jobs = workspaces.flatMap(
        ({ workspaceId }, index) => due[index]?.[name].map((id) => ({ workspaceId, id })) ?? [],
      );
      await queue.add(tx, name, jobs);
    }
  });
}
