import { Button, Text } from '@mantine/core';
import { IconAlertCircle, IconBan, IconCheck, IconChecks, IconClock, type TablerIcon } from '@tabler/icons-react';
import { inboxApi } from '../../src/contract/api/inbox.ts';
import type { DeliveryState } from '../../src/contract/conversation.ts';
import type { Conversation, Entry } from '../../src/contract/inbox.ts';
import { useAction } from '../api/hooks.ts';
import classes from './thread.module.css';

const MARKS: Record<DeliveryState, [string, TablerIcon]> = {
  queued: ['Queued', IconClock],
  sending: ['Sending', IconClock],
  unknown: ['Not confirmed yet', IconClock],
  accepted: ['Sent', IconCheck],
  sent: ['Sent', IconCheck],
  delivered: ['Delivered', IconChecks],
  read: ['Read', IconChecks],
  failed: ['Not delivered', IconAlertCircle],
  cancelled: ['Not sent', IconBan],
};

export function DeliveryMark({ state }: { state: DeliveryState }) {
  const [label, Icon] = MARKS[state];
  return (
    <span className={classes.mark} data-state={state}>
      <Icon size={13} /> {label}
    </span>
  );
}

/** Why a message has not arrived, and a way to send it again once Foyer has stopped trying. */
export function DeliveryTrouble({ entry, conversation }: { entry: Entry; conversation: Conversation }) {
  const retry = useAction(inboxApi.retry);
  const { state, reason, retryable } = entry.delivery ?? {};
  const ended = state === 'failed' || state === 'cancelled';
  if (!ended && !reason) return null;
  const silenced = entry.author === 'agent' && conversation.handoffAt !== null;
  return (
    <div className={classes.trouble}>
      <Text size="xs" c={state === 'failed' ? 'var(--mantine-color-error)' : 'dimmed'}>
        {reason ?? 'It was held back before it left, as when someone takes over.'}
      </Text>
      {retryable && !silenced && (
        <Button
          variant="default"
          size="compact-xs"
          flex="none"
          loading={retry.isPending}
          onClick={() => retry.mutate({ params: { id: conversation.id, messageId: entry.id } })}
        >
          Retry
        </Button>
      )}
    </div>
  );
}
