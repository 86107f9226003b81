import { pauseIfNotConnected } from '../domain/channels/channels.ts';
import { pruneReceipts } from '../domain/conversations/receipts.ts';
import { findStranded } from '../domain/conversations/stranded.ts';
import { dropUnsent } from '../domain/files/files.ts';
import { sieveConversations } from '../domain/inbox/sieves.ts';
import { findChores } from '../domain/overview/tallies.ts';
import { enforceRetention } from '../domain/privacy/retention.ts';
import { getWorkspace } from '../domain/workspaces/workspaces.ts';
import { DAY, HOUR, SECOND } from '../platform/clock.ts';
import type { Platform } from '../platform/platform.ts';
import type { Courier } from './deliver/deliver.ts';
import { settleDueHandoff } from './handoffs.ts';
import { eachAnswer, eachWorkspace } from './rounds.ts';
import type { Setups } from './setup.ts';

/** Well past Meta's seven days of redelivery. */
const RECEIPT_DAYS = 30;

/** Rows are the truth: this picks up whatever a lost signal, timer or process has left lying. */
export function sweep(platform: Platform, setups: Setups, courier: Courier): Promise<void> {
  const { db, vault, clock } = platform;
  const now = clock.now();
  const times = { now, turnsBefore: now - SECOND, lanesBefore: now };

  return eachAnswer(platform, findStranded, times, async (workspaceId, stranded) => {
    const { settingsRevision, calls, lanes, handoffIds } = stranded;
    if (settingsRevision === null) return;
    const setup = await setups.get(workspaceId, settingsRevision);
    for (const lane of lanes) courier.wake({ workspaceId, ...lane });
    for (const call of calls) db.signals.call({ workspaceId, ...call });
    for (const id of handoffIds) await settleDueHandoff(platform, setup, { workspaceId, id });
    for (const { id, connected, pausedAt } of setup.channels.values()) {
      if (connected || pausedAt || !lanes.some(({ channelId }) => channelId === id)) continue;
      await db.inWorkspace(workspaceId, (tx) => pauseIfNotConnected(tx, vault, id, now));
    }
  });
}

/** The sweep's one duty in a process with no workers: a lost signal must not leave it with old settings. */
export function refreshSetups(platform: Platform, setups: Setups): Promise<void> {
  return eachAnswer(platform, findChores, { now: platform.clock.now() }, (workspaceId, { settingsRevision }) =>
    setups.get(workspaceId, settingsRevision),
  );
}

export function tidy(platform: Platform, stopping?: AbortSignal): Promise<void> {
  const { db, clock } = platform;
  return eachWorkspace(platform, async (workspaceId) => {
    await db.inWorkspace(workspaceId, (tx) => pruneReceipts(tx, clock.now() - RECEIPT_DAYS * DAY));
    await db.inWorkspace(workspaceId, (tx) => dropUnsent(tx, clock.now() - DAY));
    const { retentionDays } = await db.inWorkspace(workspaceId, getWorkspace);
    if (retentionDays) await enforceRetention(db, workspaceId, new Date(clock.now() - retentionDays * DAY), stopping);
    await sieveConversations(db, workspaceId, new Date(clock.now() - HOUR), stopping);
  });
}
