import { type Expression, type SqlBool, sql } from 'kysely';
import { type ConversationSummary, type InboxFilter, type InboxView, MOST_COUNTED } from '../../contract/inbox.ts';
import type { InWorkspace, Tx } from '../../platform/database/database.ts';
import { ITS_UNANSWERED } from '../conversations/messages.ts';
import { temperatureOf } from '../leads/leads.ts';
import { isBefore, type Position } from './position.ts';
import { hasWords, isWithOneOf, peopleLike, peopleOn, saysWords } from './search.ts';
import { passesSieve } from './sieves.ts';
import { noSuchConversation, type Viewer, visibleConversations } from './visibility.ts';

const PREVIEW_LENGTH = 160;
const SEARCHED_AT_ONCE = 200;
const IS_UNREAD = sql<boolean>`coalesce(c.heard_at > coalesce(c.read_at, '-infinity'), false)`;

const CUSTOMER_ID = sql<string | null>`(
  select id from people where id = c.person_id and member_id is null and c.mode = 'customer')`;

/** A handoff keeps a person waiting until a member writes, though the agent has answered their message. */
const WAITING_SINCE = sql<Date | null>`least(
  (select min(at) from (select at from ${ITS_UNANSWERED} offset 0) m),
  case when c.handoff_at > coalesce(c.staff_at, '-infinity') then c.handoff_at end)`;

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

function summaryColumns(words?: string) {
  const latest = (condition: Expression<SqlBool>) => sql`(
    select jsonb_build_object(
      'author', author, 'text', left(text, ${PREVIEW_LENGTH}), 'attachment', content #>> '{attachments,0,kind}')
    from messages m where conversation_id = c.id and ${condition} order by at desc, id desc limit 1)`;
  const previews = [...(words ? [hasWords(words)] : []), sql<boolean>`true`].map(latest);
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
      select jsonb_build_object('id', id, 'name', name) from members where id = c.assignee_id and enabled
    )`.as('assignee'),
    temperatureOf('c.personId').as('temperature'),
    IS_UNREAD.as('unread'),
    WAITING_SINCE.as('waitingSince'),
    sql<ConversationSummary['preview']>`coalesce(${sql.join(previews)})`.as('preview'),
  ] as const;
}

interface Wanted extends InboxView {
  viewer: Viewer;
  limit: number;
  before?: Position;
}

type Stretch = Awaited<ReturnType<typeof readStretch>>;

/**
 * The most recently active first. Under row-level security no index can find words, so a search reads back through
 * the conversations a stretch at a time, and the embedded database's one connection is free in between.
 */
export async function listConversations(inWorkspace: InWorkspace, wanted: Wanted, abandoned?: AbortSignal) {
  const found: Stretch['rows'] = [];
  let { before } = wanted;
  do {
    const stretch = { ...wanted, before, limit: wanted.limit - found.length };
    const { rows, end } = await inWorkspace((tx) => readStretch(tx, stretch));
    found.push(...rows);
    before = end;
  } while (before && found.length < wanted.limit && !abandoned?.aborted);
  return found;
}

async function readStretch(tx: Tx, { viewer, filter, person, words, channel, agent, limit, before }: Wanted) {
  let page = filtered(tx, viewer, filter)
    .select(sql<Position>`jsonb_build_array(c.active_at, c.id)`.as('position'))
    .where(isBefore('c.activeAt', 'c.id', before))
    .orderBy('c.activeAt', 'desc')
    .orderBy('c.id', 'desc');
  if (agent) page = page.where('c.agentId', '=', sql<string>`(select id from agents where key = ${agent})`);
  if (channel) page = page.where(await isWithOneOf(tx, peopleOn(channel))).where(cameBy(channel));
  if (person) page = page.where(await isWithOneOf(tx, peopleLike(person)));
  if (!words) return { rows: await page.select(summaryColumns()).limit(limit).execute(), end: undefined };

  const stretch = await page.select('c.id').where(passesSieve(words)).limit(SEARCHED_AT_ONCE).execute();
  const found = page.where(sql<boolean>`c.id = any (${stretch.map(({ id }) => id)}::uuid[])`).where(saysWords(words));
  const rows = await found.select(summaryColumns(words)).limit(limit).execute();
  return { rows, end: stretch[SEARCHED_AT_ONCE - 1]?.position };
}

const cameBy = (channelKey: string): Expression<SqlBool> => sql`exists (
  select from messages
  where conversation_id = c.id and channel_id = (select id from channels where key = ${channelKey}) offset 0)`;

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
    .select(['c.handoffReason', 'c.language', 'c.messageCount', 'c.createdAt'])
    .select(CUSTOMER_ID.as('customerId'))
    .where('c.id', '=', id)
    .executeTakeFirst();
  if (!conversation) throw noSuchConversation();
  return conversation;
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
