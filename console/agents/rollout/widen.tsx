import { Alert, Button, NumberInput, Stack } from '@mantine/core';
import { useState } from 'react';
import { shareOf } from '../../../src/contract/agent.ts';
import { agentsApi } from '../../../src/contract/api/agents.ts';
import { useAction } from '../../api/hooks.ts';
import { SamplesNotice } from '../../knowledge/samples.tsx';
import { Dialog } from '../../parts/dialog.tsx';
import { FormError } from '../../parts/states.tsx';
import { useAgent } from '../agent.ts';
import { NO_LONGER_PRIVATE } from '../status/audience.tsx';
import { Gated } from './gate.tsx';

export function Widen({ rollout, onClose }: { rollout: 'percentage' | 'everyone'; onClose(): void }) {
  const { settings, version, hasDraft, params } = useAgent();
  const [typed, setTyped] = useState<string | number>(settings.percentage);
  const change = useAction(agentsApi.change, { quiet: true, onSuccess: onClose });
  const wanted = { access: 'public', rollout, percentage: Number(typed) } as const;
  const save = (override?: string) => change.mutate({ params, body: { ...wanted, override } });
  const whom = rollout === 'everyone' ? 'whoever writes' : 'that share of people';
  const action = rollout === 'everyone' ? 'Enable for everyone' : `Enable for ${Number(typed)}%`;
  return (
    <Dialog title={rollout === 'everyone' ? 'Answer everyone' : 'Answer a share of people'} size="lg" onClose={onClose}>
      <Stack>
        <SamplesNotice />
        {settings.access === 'members' && (
          <Alert color="yellow" py="xs">
            {NO_LONGER_PRIVATE}
          </Alert>
        )}
        {rollout === 'percentage' && (
          <NumberInput
            label="Percentage"
            description="Each person stays on their side. Raising it only adds people."
            data-autofocus
            min={1}
            max={99}
            allowDecimal={false}
            hideControls
            styles={{ wrapper: { maxWidth: 120 } }}
            rightSection="%"
            value={typed}
            onChange={setTyped}
            error={change.error?.fields.percentage}
          />
        )}
        <FormError error={change.error} />
        {shareOf(wanted) > shareOf(settings) ? (
          <Gated
            action={action}
            note={`From then on, version ${version} answers ${whom}. ${hasDraft ? 'The draft stays unpublished.' : ''}`}
            loading={change.isPending}
            onPass={save}
          />
        ) : (
          <Button ml="auto" loading={change.isPending} onClick={() => save()}>
            {action}
          </Button>
        )}
      </Stack>
    </Dialog>
  );
}
