import type { Tx } from '../../platform/database/database.ts';
import { raiseAlert, resolveAlert } from '../alerts/alerts.ts';
import { reviseSettings } from '../workspaces/workspaces.ts';

interface Named {
  id: string;
  key: string;
}

/** Its deliveries stay queued, and what comes in is still stored. */
export async function pauseChannel(tx: Tx, channel: Named, reason: string, now: number): Promise<void> {
  await reviseSettings(tx);
  await tx
    .updateTable('channels')
    .set({ pausedAt: new Date(now), pausedReason: reason })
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
