import { Alert, Button, Group } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { handoffsApi } from '../../src/contract/api/handoffs.ts';
import { ATTENTION } from '../../src/contract/conversation.ts';
import type { Conversation } from '../../src/contract/inbox.ts';
import { useAction } from '../api/hooks.ts';

/** Why the conversation needs attention, if it does. */
export function Attention({ conversation }: { conversation: Conversation }) {
  const { id, attention, handoffAt, waitingSince, channel } = conversation;
  const ask = useAction(handoffsApi.handBack);
  if (!attention) return null;
  const mayAskAgain = attention === 'turn-failed' && !handoffAt && waitingSince && channel?.windowOpen;
  return (
    <Alert color="red" radius={0} py={8} flex="none" icon={<IconAlertTriangle size={16} />}>
      <Group justify="space-between" gap="xs">
        {ATTENTION[attention]}.
        {mayAskAgain && (
          <Button
            variant="default"
            size="compact-xs"
            loading={ask.isPending}
            onClick={() => ask.mutate({ params: { id } })}
          >
            Ask the agent again
          </Button>
        )}
      </Group>
    </Alert>
  );
}
