import { Avatar, Badge } from '@mantine/core';
import { useForceUpdate, useInterval } from '@mantine/hooks';
import { IconClock, IconUser } from '@tabler/icons-react';
import type { ConversationSummary } from '../../src/contract/inbox.ts';
import { useWorkspace } from '../frame/workspace.ts';

const COLOURS = ['brand', 'blue', 'violet', 'orange', 'green'];

export function Face({ name, size }: { name: string | null; size: number }) {
  // One letter, as two Arabic initials would join into a word.
  const initial = name?.match(/\p{L}/u)?.[0].toUpperCase();
  return (
    <Avatar size={size} name={name ?? ''} color="initials" allowedInitialsColors={COLOURS} aria-hidden>
      {initial ?? <IconUser size={size / 2} />}
    </Avatar>
  );
}

/** Who has the conversation, when that is not simply the agent. */
export function Holder({ conversation: { assignee, handoffAt } }: { conversation: ConversationSummary }) {
  const { memberId } = useWorkspace();
  if (!assignee) return handoffAt && <Badge color="orange">Unassigned</Badge>;
  const mine = assignee.id === memberId;
  return (
    <Badge color={mine ? 'brand' : 'gray'} leftSection={<IconUser size={12} />}>
      {mine ? 'You' : <bdi>{assignee.name}</bdi>}
    </Badge>
  );
}

/** Nothing in the first minute, which is the agent at work. */
export function Waiting({ since }: { since: string }) {
  useInterval(useForceUpdate(), 30_000, { autoInvoke: true });
  const minutes = Math.floor((Date.now() - Date.parse(since)) / 60_000);
  if (minutes < 1) return null;
  const hours = Math.floor(minutes / 60);
  const waited = hours < 1 ? `${minutes} min` : hours < 48 ? `${hours} h` : `${Math.floor(hours / 24)} d`;
  return (
    <Badge color={hours < 1 ? 'yellow' : 'red'} leftSection={<IconClock size={12} />} flex="none">
      Waiting {waited}
    </Badge>
  );
}
