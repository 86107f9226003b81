import type { Tx } from '../../platform/database/database.ts';
import { raiseAlert, resolveAlert, subjectsOfOpenAlerts } from '../alerts/alerts.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';

interface Named {
  id: string;
  key: string;
}

/** Its deliveries stay queued, and what comes in is still stored. */
export async function pauseChannel(
  tx: Tx,
  channel: Named,
  reason: string,
  pausedByStatus: boolean,
  now: number,
): Promise<void> {
  await reviseSettings(tx);
  await tx
    .updateTable('channels')
    .set({ pausedAt: new Date(now), pausedReason: reason, pausedByStatus })
    .where('id', '=', channel.id)
    .execute();
  const text = `The channel "${channel.key}" cannot send, so its replies are waiting. ${reason}`;
  await raiseAlert(tx, { kind: 'channel-paused', subject: channel.key, text });
}

export async function resumeChannel(tx: Tx, channel: Named): Promise<void> {
  await reviseSettings(tx);
  await tx.updateTable('channels').set({ pausedAt: null, pausedReason: null }).where('id', '=', channel.id).execute();
  await resolveAlert(tx, 'channel-paused', channel.key);
}

/** No nudge is sent on the channel until an operator dismisses this alert. */
export async function limitChannel(tx: Tx, channel: Named, reason: string): Promise<void> {
  const text = `Follow-ups on "${channel.key}" are stopped until this alert is dismissed. ${reason}`;
  await raiseAlert(tx, { kind: 'channel-notice', subject: `${channel.key} limited`, text });
}

export async function isLimited(tx: Tx, channel: Named): Promise<boolean> {
  return (await subjectsOfOpenAlerts(tx, 'channel-notice')).includes(`${channel.key} limited`);
}
