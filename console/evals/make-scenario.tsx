import { ActionIcon, Tooltip } from '@mantine/core';
import { IconFlask } from '@tabler/icons-react';
import { useNavigate } from '@tanstack/react-router';
import { scenariosApi } from '../../src/contract/api/evals.ts';
import { useAction } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';

const LABEL = 'Make a scenario of this conversation';

/** Saves it, and opens it to be read over. */
export function MakeScenario({ conversationId }: { conversationId: string }) {
  const { slug, can } = useWorkspace();
  const navigate = useNavigate();
  const make = useAction(scenariosApi.fromConversation, {
    done: 'Scenario saved, with contact details replaced',
    onSuccess: ({ agent, key }) =>
      navigate({ to: '/w/$slug/agents/$agent/evals/scenarios', params: { slug, agent }, search: { scenario: key } }),
  });
  if (!can('admin')) return null;
  return (
    <Tooltip label={LABEL} events={{ hover: true, focus: true, touch: false }}>
      <ActionIcon
        variant="default"
        size={30}
        aria-label={LABEL}
        loading={make.isPending}
        onClick={() => make.mutate({ params: { id: conversationId } })}
      >
        <IconFlask size={16} />
      </ActionIcon>
    </Tooltip>
  );
}
