import { sql } from 'kysely';
import type { DeliveryState } from '../../contract/conversation.ts';
import type { Entry } from '../../contract/inbox.ts';
import type { MessageContent } from '../../contract/message.ts';
import type { Tx } from '../../platform/database/database.ts';
import { isBefore, type Position } from './position.ts';
import { IS_RETRYABLE } from './retry.ts';
import type { OpenConversation } from './visibility.ts';

const WORST_FIRST: DeliveryState[] = [
  'failed',
  'cancelled',
  'unknown',
  'sending',
  'queued',
  'accepted',
  'sent',
  'delivered',
  'read',
];

interface Row extends Pick<Entry, 'id' | 'author' | 'member' | 'text' | 'turnId' | 'delivery'> {
  content: MessageContent;
  channelId: string | null;
  at: Date;
  position: Position;
}

/** Messages and notes together, the latest first. */
export async function readThread(tx: Tx, { id, personId }: OpenConversation, limit: number, before?: Position) {
  const latest = sql`where conversation_id = ${id} and ${isBefore('at', 'id', before)}
    order by at desc, id desc limit ${limit}`;
  const { rows } = await sql<Row>`
    select e.id, author, text, content, channel_id, turn_id, at, jsonb_build_array(at, e.id) as position,
      (select jsonb_build_object('id', id, 'name', name) from members where id = e.member_id) as member,
      (select jsonb_strip_nulls(jsonb_build_object(
          'state', state, 'reason', failure ->> 'reason', 'retryable', ${IS_RETRYABLE}))
        from deliveries where person_id = ${personId} and message_id = e.id
        order by array_position(${WORST_FIRST}::text[], state), id limit 1) as delivery
    from (
      (select id, author, member_id, text, content, channel_id, turn_id, at from messages ${latest})
      union all
      (select id, 'note', member_id, text, '{}', null, null, at from notes ${latest})
    ) e
    order by at desc, id desc limit ${limit}`.execute(tx);
  return rows.map((row) => ({ ...row, content: withoutDocumentTexts(row.content) }));
}

/** A document's text can run to many pages, and is there to download. */
function withoutDocumentTexts(content: MessageContent): MessageContent {
  const attachments = content.attachments?.map((each) =>
    each.kind === 'document' ? { ...each, text: undefined } : each,
  );
  return { ...content, attachments };
}
