import { pruneReceipts } from '../domain/conversations/receipts.ts';
import { findStranded } from '../domain/conversations/stranded.ts';
import { sieveConversations } from '../domain/inbox/sieves.ts';
import { findChores } from '../domain/overview/tallies.ts';
import { enforceRetention } from '../domain/privacy/retention.ts';
import { listDirectory } from '../domain/workspaces/directory.ts';
import { getWorkspace } from '../domain/workspaces/workspaces.ts';
import { DAY, HOUR, SECOND } from '../platform/clock.ts';
import type { Platform } from '../platform/platform.ts';
import type { Courier } from './deliver/deliver.ts';
import { settleDueHandoff } from './handoffs.ts';
import type { Setups } from './setup.ts';

/** Well past Meta's seven days of redelivery. */
const RECEIPT_DAYS = 30;

/** Rows are the truth: this picks up whatever a lost signal, timer or process has left lying. */
export async function sweep(platform: Platform, setups: Setups, courier: Courier): Promise<void> {
  const { db, clock } = platform;
  const now = clock.now();
  const workspaceIds = (await listDirectory(db.shared, 'slug')).map((entry) => entry.workspaceId);
  const sweeps = workspaceIds.map((workspaceId) => ({ workspaceId, now, turnsBefore: now - SECOND, lanesBefore: now }));

  for (const [index, { settingsRevision, calls, lanes, handoffIds }] of (
    await findStranded(db.shared, sweeps)
  ).entries()) {
    const workspaceId = workspaceIds[index] as string;
    if (settingsRevision === null) continue;
    const setup = await setups.get(workspaceId, settingsRevision);
    for (const id of handoffIds) await settleDueHandoff(platform, setup, { workspaceId, id });
    for (const lane of lanes) courier.wake({ workspaceId, ...lane });
    for (const call of calls) db.signals.call({ workspaceId, ...call });
  }
}

/** The sweep's one duty in a process with no workers: a lost signal must not leave it with old settings. */
export async function refreshSetups({ db, clock }: Platform, setups: Setups): Promise<void> {
  const now = clock.now();
  const workspaces = (await listDirectory(db.shared, 'slug')).map(({ workspaceId }) => ({ workspaceId, now }));
  const found = await findChores(db.shared, workspaces);
  for (const [index, { workspaceId }] of workspaces.entries()) {
    if (found[index]) await setups.get(workspaceId, found[index].settingsRevision);
  }
}

export async function tidy({ db, clock }: Platform, stopping?: AbortSignal): Promise<void> {
  for (const { workspaceId } of await listDirectory(db.shared, 'slug')) {
    await db.inWorkspace(workspaceId, (tx) => pruneReceipts(tx, clock.now() - RECEIPT_DAYS * DAY));
    const { retentionDays } = await db.inWorkspace(workspaceId, getWorkspace);
    if (retentionDays) await enforceRetention(db, workspaceId, new Date(clock.now() - retentionDays * DAY), stopping);
    await sieveConversations(db, workspaceId, new Date(clock.now() - HOUR), stopping);
  }
}
