import { Alert, type AlertProps, Button, Group, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { keptApi } from '../../src/contract/api/rollout.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { Confirm } from '../parts/confirm.tsx';
import { counted } from '../parts/words.ts';

/** Offers to deal at once with all who wrote while an agent was not answering, now that it is. For admins. */
export function CatchUp({ agent, ...look }: { agent?: string } & AlertProps) {
  const query = { agent };
  const { answerable = 0, tooLate = 0 } = useApi(keptApi.count, { query }).data ?? {};
  const [asking, { open, close }] = useDisclosure();
  const answer = useAction(keptApi.answer, { done: 'The agent is answering them' });
  const resolve = useAction(keptApi.resolve, { done: 'Resolved', onSuccess: close });
  const all = counted(answerable + tooLate, 'customer');
  if (answerable + tooLate === 0) return null;
  return (
    <Alert color="yellow" role="note" py="xs" flex="none" {...look}>
      <Text size="sm">
        {all} wrote while the agent was not answering.
        {tooLate > 0 && ` It can no longer write to ${answerable > 0 ? `${tooLate} of them` : 'them'}.`}
      </Text>
      <Group gap={6} mt="xs">
        {answerable > 0 && (
          <Button size="xs" loading={answer.isPending} onClick={() => answer.mutate({ query })}>
            Let it answer
          </Button>
        )}
        <Button variant="default" size="xs" onClick={open}>
          Resolve all
        </Button>
      </Group>
      {asking && (
        <Confirm
          title={`Leave ${all} unanswered?`}
          action="Resolve all"
          loading={resolve.isPending}
          onConfirm={() => resolve.mutate({ query })}
          onClose={close}
        >
          What they wrote counts as dealt with, and nothing is sent. The agent answers their next message.
        </Confirm>
      )}
    </Alert>
  );
}
