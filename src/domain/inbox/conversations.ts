import { type Expression, type SqlBool, sql } from 'kysely';
import { type ConversationSummary, type InboxFilter, MOST_COUNTED } from '../../contract/inbox.ts';
import type { Tx } from '../../platform/database/database.ts';
import { isBefore, type Position } from './position.ts';
import { hasWords, matchesSearch } from './search.ts';
import { noSuchConversation, type Viewer, visibleConversations } from './visibility.ts';

const PREVIEW_LENGTH = 160;
const IS_UNREAD = sql<boolean>`coalesce(c.heard_at > coalesce(c.read_at, '-infinity'), false)`;

/** A handoff keeps a person waiting until a member writes, though the agent has answered their message. */
const WAITING_SINCE = sql<Date | null>`least(
  (select min(at) from (select at from messages where conversation_id = c.id and unanswered is not null offset 0) m),
  case when c.handoff_at is not null and not exists (
    select from messages where conversation_id = c.id and at >= c.handoff_at and author = 'staff'
  ) then c.handoff_at end)`;

function filtered(tx: Tx, viewer: Viewer, filter: InboxFilter) {
  const conditions: Record<InboxFilter, Expression<SqlBool>> = {
    all: sql`true`,
    mine: sql`c.assignee_id = ${viewer.id}`,
    attention: sql`c.attention is not null`,
    people: sql`c.handoff_at is not null`,
    unread: IS_UNREAD,
    practice: sql`c.message_count > 0`,
  };
  return visibleConversations(tx, viewer)
    .where('c.mode', '=', filter === 'practice' ? 'practice' : 'customer')
    .where(conditions[filter]);
}

function summaryColumns(search?: string) {
  const latest = (condition: Expression<SqlBool>) => sql`(
    select jsonb_build_object(
      'author', author, 'text', left(text, ${PREVIEW_LENGTH}), 'attachment', content #>> '{attachments,0,kind}')
    from messages m where conversation_id = c.id and ${condition} order by at desc, id desc limit 1)`;
  const previews = [...(search ? [hasWords(search)] : []), sql<boolean>`true`].map(latest);
  return [
    'c.id',
    'c.handoffAt',
    'c.attention',
    'c.heardAt',
    'c.activeAt',
    sql<boolean>`c.mode = 'practice'`.as('practice'),
    sql<string | null>`(select name from people where id = c.person_id)`.as('name'),
    sql<string | null>`(
      select value from identities where person_id = c.person_id and kind = 'phone' order by value || '' limit 1
    )`.as('phone'),
    sql<string>`(select coalesce(settings ->> 'name', key) from agents where id = c.agent_id)`.as('agent'),
    sql<ConversationSummary['assignee']>`(
      select jsonb_build_object('id', id, 'name', name) from members where id = c.assignee_id
    )`.as('assignee'),
    IS_UNREAD.as('unread'),
    WAITING_SINCE.as('waitingSince'),
    sql<ConversationSummary['preview']>`coalesce(${sql.join(previews)})`.as('preview'),
  ] as const;
}

interface Wanted {
  filter: InboxFilter;
  search?: string;
  /** Keys. */
  channel?: string;
  agent?: string;
}

/** The most recently active first. */
export async function listConversations(tx: Tx, viewer: Viewer, wanted: Wanted, limit: number, before?: Position) {
  const { filter, search, channel, agent } = wanted;
  let page = filtered(tx, viewer, filter).where(isBefore('c.activeAt', 'c.id', before));
  if (agent) page = page.where('c.agentId', '=', sql<string>`(select id from agents where key = ${agent})`);
  if (channel) page = page.where(cameBy(channel));
  if (search) page = page.where(matchesSearch(search));
  return page
    .select(summaryColumns(search))
    .select(sql<Position>`jsonb_build_array(c.active_at, c.id)`.as('position'))
    .orderBy('c.activeAt', 'desc')
    .orderBy('c.id', 'desc')
    .limit(limit)
    .execute();
}

/** Going by recipients spares reading the messages of everyone who never used the channel. */
const cameBy = (channelKey: string): Expression<SqlBool> => sql`exists (
  select from recipients r
  where r.person_id = c.person_id and r.channel_id = (select id from channels where key = ${channelKey})
    and exists (select from messages where conversation_id = c.id and channel_id = r.channel_id offset 0))`;

export async function countConversations(tx: Tx, viewer: Viewer) {
  const count = (filter: InboxFilter) =>
    sql<number>`(select count(*) from ${filtered(tx, viewer, filter).select('c.id').limit(MOST_COUNTED).as('some')})`;
  return tx
    .selectNoFrom([
      count('mine').as('mine'),
      count('attention').as('attention'),
      count('people').as('people'),
      count('unread').as('unread'),
    ])
    .executeTakeFirstOrThrow();
}

export async function getConversation(tx: Tx, viewer: Viewer, id: string) {
  const conversation = await visibleConversations(tx, viewer)
    .select(summaryColumns())
    .select(['c.personId', 'c.language', 'c.messageCount', 'c.createdAt'])
    .where('c.id', '=', id)
    .executeTakeFirst();
  if (!conversation) throw noSuchConversation();
  return conversation;
}

/** The channel on which the person last wrote in this conversation, and when that channel last heard from them. */
export function lastHeard(tx: Tx, { id, personId }: { id: string; personId: string }) {
  const channelId = tx
    .selectFrom('messages')
    .select('channelId')
    .where((message) => message.and({ conversationId: id, author: 'person' }))
    .orderBy('at', 'desc')
    .orderBy('id', 'desc')
    .limit(1);
  return tx
    .selectFrom('recipients')
    .select(['channelId', 'heardAt'])
    .where('personId', '=', personId)
    .where('channelId', '=', channelId)
    .executeTakeFirst();
}

/** Read by one member is read for all: the inbox is shared. */
export async function markRead(tx: Tx, id: string): Promise<void> {
  const marked = await tx
    .updateTable('conversations as c')
    .set({ readAt: sql`heard_at` })
    .where('c.id', '=', id)
    .where(IS_UNREAD)
    .returning('c.id')
    .executeTakeFirst();
  if (marked) tx.signal('conversation', id);
}
