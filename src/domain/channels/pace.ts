import { sql } from 'kysely';
import type { Tx } from '../../platform/database/database.ts';

/** Books a stretch of a channel's sending time, starting no sooner than `from`, and returns when it starts. */
export async function bookSendingTime(tx: Tx, channelId: string, from: number, lengthMs: number): Promise<number> {
  const length = sql`${lengthMs}::double precision * interval '1 ms'`;
  const { rows } = await sql<{ start: Date }>`
    insert into channel_pace as pace (channel_id, booked_until)
    values (${channelId}, ${new Date(from)}::timestamptz + ${length})
    on conflict (channel_id) do update set booked_until = greatest(pace.booked_until + ${length}, excluded.booked_until)
    returning booked_until - ${length} as start`.execute(tx);
  return Number(rows[0]?.start);
}
