import { sql } from 'kysely';
import { DateTime } from 'luxon';
import type { WorkspaceSummary } from '../../contract/api/server.ts';
import type { Tx } from '../../platform/database/database.ts';
import type { Vault } from '../../platform/vault.ts';
import { listChannels, missingSettings } from '../channels/channels.ts';
import { getWorkspace } from './workspaces.ts';

type Figures = Pick<WorkspaceSummary, 'openAlerts' | 'waiting' | 'spend'>;

/** What the server's owner sees of a workspace without being its member: figures, and no content. */
export async function summarise(tx: Tx, vault: Vault, now: number): Promise<WorkspaceSummary> {
  const { slug, name, suspended, timezone } = await getWorkspace(tx);
  const connected = (await listChannels(tx, vault)).filter(
    ({ enabled, settings }) => enabled && settings.kind !== 'playground' && missingSettings(settings).length === 0,
  );
  const monthStart = DateTime.fromMillis(now, { zone: timezone }).startOf('month').toJSDate();
  const { rows } = await sql<Figures>`
    select
      (select count(*) from alerts where resolved_at is null) as open_alerts,
      (select count(*) from conversations c
        where mode = 'customer' and (attention is not null or handoff_at is not null
          and exists (select from messages where conversation_id = c.id and unanswered is not null))) as waiting,
      (select coalesce(sum(cost), 0) from turns where at >= ${monthStart}) as spend`.execute(tx);
  return { slug, name, suspended, connectedChannels: connected.length, ...(rows[0] as Figures) };
}
