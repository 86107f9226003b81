import { inboxApi } from '../../contract/api/inbox.ts';
import { downloadOf } from '../../domain/files/files.ts';
import { latestRecipient } from '../../domain/handoffs/handoffs.ts';
import { countConversations, getConversation, listConversations, markRead } from '../../domain/inbox/conversations.ts';
import { addNote } from '../../domain/inbox/notes.ts';
import { Position } from '../../domain/inbox/position.ts';
import { retryMessage } from '../../domain/inbox/retry.ts';
import { readThread } from '../../domain/inbox/thread.ts';
import { type OpenConversation, openConversation } from '../../domain/inbox/visibility.ts';
import { getTrace } from '../../domain/traces/traces.ts';
import type { LiveChannel } from '../../pipeline/setup.ts';
import { isWindowOpen } from '../../pipeline/window.ts';
import type { Tx } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/errors.ts';
import { readCursor, toPage } from './frame/paging.ts';
import { type MemberCaller, type Route, route } from './frame/route.ts';
import { handoffsRoutes } from './handoffs.ts';

/** Does the work only if the caller may see the conversation in the address. */
function inConversation<Result>(
  { inWorkspace, member, params }: MemberCaller & { params: { id: string } },
  work: (tx: Tx, conversation: OpenConversation) => Promise<Result>,
): Promise<Result> {
  return inWorkspace(async (tx) => work(tx, await openConversation(tx, member, params.id)));
}

const nameOf = ({ key, traits }: LiveChannel) => ({ key, name: traits.name });

export const inboxRoutes: Route[] = [
  ...handoffsRoutes,

  route(inboxApi.summary, async ({ inWorkspace, member, setup }) => {
    const { channels, agents } = await setup();
    return {
      counts: await inWorkspace((tx) => countConversations(tx, member)),
      channels: [...channels.values()].filter(({ agentId }) => agentId).map(nameOf),
      agents: [...agents.values()].map(({ key, settings }) => ({ key, name: settings.name ?? key })),
    };
  }),

  route(inboxApi.list, async ({ inWorkspace, member, http, query: { cursor, limit, ...view } }) => {
    const wanted = { ...view, viewer: member, limit: limit + 1, before: readCursor(cursor, Position) };
    return toPage(await listConversations(inWorkspace, wanted, http.req.raw.signal), limit, ({ position }) => position);
  }),

  route(inboxApi.get, async (call) => {
    const { member, setup, services } = call;
    const { conversation, heard } = await inConversation(call, async (tx, open) => ({
      conversation: await getConversation(tx, member, open.id),
      heard: await latestRecipient(tx, open),
    }));
    const channel = heard && (await setup()).channels.get(heard.channelId);
    if (!heard || !channel) return { ...conversation, channel: null };
    const { windowMs } = channel.traits;
    const heardAt = heard.heardAt.getTime();
    const windowOpen = isWindowOpen(channel.traits, heardAt, services.clock.now());
    const windowEndsAt = windowMs === undefined ? null : new Date(heardAt + windowMs);
    return { ...conversation, channel: { ...nameOf(channel), windowOpen, windowEndsAt } };
  }),

  route(inboxApi.thread, async (call) => {
    const { cursor, limit } = call.query;
    const before = readCursor(cursor, Position);
    const rows = await inConversation(call, (tx, conversation) => readThread(tx, conversation, limit + 1, before));
    const { channels } = await call.setup();
    const entries = rows.map(({ channelId, delivery, ...entry }) => {
      const channel = channels.get(channelId ?? '');
      // A paused channel holds up messages that it has never tried.
      if (delivery?.state === 'queued') delivery.reason ??= channel?.pausedReason ?? undefined;
      return { ...entry, delivery, channel: channel ? nameOf(channel) : null };
    });
    return toPage(entries, limit, ({ position }) => position);
  }),

  route(inboxApi.markRead, (call) => inConversation(call, (tx, { id }) => markRead(tx, id))),

  route(inboxApi.retry, async (call) => {
    const { services, actor, params } = call;
    const lane = await inConversation(call, (tx, { id }) =>
      retryMessage(tx, actor, { conversationId: id, messageId: params.messageId }, services.clock.now()),
    );
    services.pipeline.courier.wake(lane);
  }),

  route(inboxApi.trace, (call) =>
    inConversation(call, async (tx, { id }) => {
      const turn = await getTrace(tx, call.params.turnId);
      if (turn?.conversationId !== id) throw new Refusal('This conversation has no such turn.', 'not-found');
      return turn;
    }),
  ),

  route(inboxApi.file, (call) => inConversation(call, (tx, { id }) => downloadOf(tx, id, call.params.fileId))),

  route(inboxApi.addNote, (call) =>
    inConversation(call, (tx, { id }) => addNote(tx, call.member.id, id, call.body.text, call.services.clock.now())),
  ),
];
