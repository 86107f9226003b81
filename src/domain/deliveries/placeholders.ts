import type { Tx } from '../../platform/database/database.ts';
import type { Lane } from './deliveries.ts';

/** The next delivery of the lane takes the placeholder's place. Gives the one that stood before. */
export async function setPlaceholder(tx: Tx, { personId, channelId }: Lane, placeholder: string | null) {
  const before = await tx
    .selectFrom('recipients')
    .select('placeholder')
    .where((recipient) => recipient.and({ personId, channelId }))
    .forNoKeyUpdate()
    .executeTakeFirst();
  await tx
    .updateTable('recipients')
    .set({ placeholder })
    .where((recipient) => recipient.and({ personId, channelId }))
    .execute();
  return before?.placeholder ?? undefined;
}
