import { sql } from 'kysely';
import type { WorkspaceSummary } from '../../contract/api/server.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Vault } from '../../platform/vault.ts';
import { isConnected, isConnection, listChannels } from '../channels/channels.ts';
import { ITS_UNANSWERED } from '../conversations/messages.ts';
import { tally } from '../overview/tallies.ts';
import { spentThisMonth } from '../spend/spend.ts';
import { getWorkspace } from './workspaces.ts';

type Figures = Pick<WorkspaceSummary, 'openAlerts' | 'waiting'>;

/** What the server's owner sees of a workspace without being its member: figures, and no content. */
export async function summarise(tx: Tx, vault: Vault, now: number): Promise<WorkspaceSummary> {
  const { slug, name, suspended, timezone } = await getWorkspace(tx);
  const connected = (await listChannels(tx, vault)).filter(
    (channel) => isConnection(channel.settings) && isConnected(channel),
  );
  const { rows } = await sql<Figures>`
    select
      (select count(*) from alerts where resolved_at is null) as open_alerts,
      (select count(*) from conversations c where mode = 'customer' and (
        attention is not null
        or handoff_at > coalesce(staff_at, '-infinity')
        or handoff_at is not null and exists (select from ${ITS_UNANSWERED})
      )) as waiting`.execute(tx);
  await tally(tx, timezone);
  const spend = await spentThisMonth(tx, timezone, now);
  return { slug, name, suspended, connectedChannels: connected.length, spend, ...(rows[0] as Figures) };
}
