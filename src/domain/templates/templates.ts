import { type ListedTemplate, listTemplates } from '../../connectors/whatsapp/templates.ts';
import { HOUR } from '../../platform/clock.ts';
import type { Tx } from '../../platform/database/database.ts';
import { type Json, toJson } from '../../platform/database/tables.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import type { ChannelRecord } from '../channels/channels.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    templateLists: { channelId: string; account: string; templates: Json<ListedTemplate[]>; syncedAt: Date };
  }
}

const STALE_AFTER_MS = HOUR;

export interface TemplateList {
  /** Whatever their status. */
  templates: ListedTemplate[];
  syncedAt: Date | null;
  /** Why Meta could not be asked just now. The list is then the last one known. */
  problem?: string;
}

/** A channel's templates, fetched anew when they are stale. It may ask Meta, so call it outside a transaction. */
export async function templatesOf(
  { db, clock, outbound }: Platform,
  { id: channelId, workspaceId, settings }: ChannelRecord & { workspaceId: string },
  { refresh = false } = {},
): Promise<TemplateList> {
  const none = { templates: [], syncedAt: null };
  if (settings.kind !== 'whatsapp') return none;
  const account = settings.businessAccountId;
  const known = await db.inWorkspace(workspaceId, (tx) =>
    tx
      .selectFrom('templateLists')
      .select(['templates', 'syncedAt'])
      .where((list) => list.and({ channelId, account }))
      .executeTakeFirst(),
  );
  if (known && !refresh && clock.now() < known.syncedAt.getTime() + STALE_AFTER_MS) return known;

  try {
    const synced = { templates: await listTemplates(settings, outbound), syncedAt: new Date(clock.now()) };
    const row = { ...synced, channelId, account, templates: toJson(synced.templates) };
    await db.inWorkspace(workspaceId, (tx) =>
      tx
        .insertInto('templateLists')
        .values(row)
        .onConflict((conflict) => conflict.column('channelId').doUpdateSet(row))
        .execute(),
    );
    return synced;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...(known ?? none), problem: error.message };
  }
}

/** After a refusal, the template may have been paused or changed since the list was fetched. */
export async function forgetTemplates(tx: Tx, channelId: string): Promise<void> {
  await tx.deleteFrom('templateLists').where('channelId', '=', channelId).execute();
}
