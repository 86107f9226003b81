import { raiseAlert, resolveAlert } from '../domain/alerts/alerts.ts';
import { emitEvent } from '../domain/events/events.ts';
import {
  briefing,
  type Conversation,
  handToAgent,
  handToPeople,
  hasStaffWritten,
  lockConversation,
  QUIET_TIME,
  remindAgainAt,
} from '../domain/handoffs/handoffs.ts';
import type { Member } from '../domain/members/members.ts';
import { linksOf } from '../domain/people/links.ts';
import { closedUntil } from '../domain/workspaces/hours.ts';
import { MINUTE } from '../platform/clock.ts';
import type { Tx } from '../platform/database/database.ts';
import type { Platform } from '../platform/platform.ts';
import { shorten } from '../platform/text.ts';
import type { Handler, Job } from '../platform/worker.ts';
import { isRestricted } from './restriction.ts';
import type { Setup, Setups } from './setup.ts';

export const REMIND_AFTER_MS = 15 * MINUTE;

/** Reminders come ever more rarely, and not while the office is closed. */
function nextReminder({ workspace }: Setup, handoffAt: number, now: number): number {
  const at = now + Math.max(REMIND_AFTER_MS, now - handoffAt);
  return closedUntil(workspace, at)?.toMillis() ?? at;
}

/** The agent hands a conversation over, and people are told. */
export async function startHandoff(
  { queue, clock }: Platform,
  tx: Tx,
  setup: Setup,
  handoff: { conversationId: string; agentKey: string; reason: string; assignee?: Member },
): Promise<void> {
  const now = clock.now();
  const conversation = await lockConversation(tx, handoff.conversationId);
  const real = conversation.mode === 'customer';
  const takeover = {
    reason: handoff.reason,
    assigneeId: handoff.assignee?.id,
    remindAt: real ? nextReminder(setup, now, now) : undefined,
  };
  await handToPeople(tx, `agent ${handoff.agentKey}`, conversation, takeover, now);
  if (!real) return;
  await callPeople(queue, tx, conversation, handoff.assignee, 'A customer is waiting for');
  await emitEvent(tx, queue, 'handoff.started', {
    conversationId: conversation.id,
    reason: handoff.reason,
    assignee: handoff.assignee?.email,
  });
}

export async function callPeople(
  queue: Platform['queue'],
  tx: Tx,
  { id }: Conversation,
  assignee: Member | undefined,
  lead: string,
) {
  await resolveAlert(tx, 'handoff', id);
  await raiseAlert(tx, { kind: 'handoff', subject: id, text: `${lead} ${assignee?.name ?? 'a person'}.` });
  await queue.add(tx, 'handoff', [{ workspaceId: tx.workspaceId, id }]);
}

/** A handoff whose time has come: after a quiet time it goes back to the agent, and an unanswered one alerts again. */
export async function settleDueHandoff({ db, queue, clock }: Platform, setup: Setup, job: Job): Promise<void> {
  await db.inWorkspace(job.workspaceId, async (tx) => {
    const now = clock.now();
    const conversation = await lockConversation(tx, job.id);
    const { handoffAt, handoffDueAt, assigneeId } = conversation;
    if (!handoffAt || !handoffDueAt || handoffDueAt.getTime() > now) return;
    if (hasStaffWritten(conversation)) {
      await handToAgent(tx, QUIET_TIME, conversation, true, now);
      return tx.onCommit(() => db.signals.call({ workspaceId: job.workspaceId, conversationId: job.id }));
    }
    await remindAgainAt(tx, conversation, nextReminder(setup, handoffAt.getTime(), now));
    await callPeople(queue, tx, conversation, setup.members.get(assigneeId ?? ''), 'A customer is still waiting for');
  });
}

const SPEAKERS = { agent: 'Agent', staff: 'Staff' };

/** The job that writes to the assignee, or else to the owners, on a channel that can reach members. */
export function handoffMessenger({ db }: Platform, setups: Setups, publicUrl: string): Handler {
  return async ({ workspaceId, id }) => {
    const setup = await setups.get(workspaceId);
    const { workspace, channels, members } = setup;
    const channel = [...channels.values()].find(({ connected, tellMember }) => connected && tellMember);
    if (!channel) return;
    const handoff = await db.inWorkspace(workspaceId, (tx) => briefing(tx, id));
    if (!handoff) return;
    const { name, reason, assigneeId } = handoff;
    const recent = handoff.recent.filter(({ sources }) => !isRestricted(setup, { role: 'customer' }, sources));

    const assignee = members.get(assigneeId ?? '');
    const note = {
      title: `${name} is waiting. ${reason}`,
      quoted: recent.map(
        ({ author, text }) => `${author === 'person' ? name : SPEAKERS[author]}: ${shorten(text, 400)}`,
      ),
      link: `${publicUrl}/w/${workspace.slug}/inbox/${id}`,
    };
    const owners = [...members.values()].filter(({ role }) => role === 'owner');
    for (const { id, email } of assignee ? [assignee] : owners) {
      await channel.tellMember?.({ email, links: await db.inWorkspace(workspaceId, (tx) => linksOf(tx, id)) }, note);
    }
  };
}
