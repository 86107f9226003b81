import { Radio, Stack, Switch } from '@mantine/core';
import { useState } from 'react';
import { agentsApi, type Reach } from '../../../src/contract/api/agents.ts';
import { useAction } from '../../api/hooks.ts';
import { Confirm } from '../../parts/confirm.tsx';
import { Section } from '../../parts/page.tsx';
import { useAgent } from '../agent.ts';
import { AllowedMembers } from './allowed-members.tsx';
import { CanaryNumbers } from './canary-numbers.tsx';

const NOW: Record<Reach, string> = {
  everyone: 'It answers everyone who writes.',
  percentage: 'It answers members, the listed numbers and a share of everyone else.',
  canary: 'It answers members and the listed numbers.',
  members: 'It answers members only.',
  'no-channel': 'Nobody outside can reach it until a channel is connected.',
  'switched-off': "It answers nobody, and customers' messages wait in the inbox.",
};

const AUDIENCES = {
  members: { access: 'members' },
  canary: { access: 'public', rollout: 'canary' },
  everyone: { access: 'public', rollout: 'everyone' },
} as const;
type Choice = keyof typeof AUDIENCES;

export function Audience() {
  const { enabled, settings, reach, version, hasDraft, params } = useAgent();
  const [goingLive, setGoingLive] = useState(false);
  const change = useAction(agentsApi.change, { onSuccess: () => setGoingLive(false) });
  const choose = (choice: Choice) => change.mutate({ params, body: AUDIENCES[choice] });
  const chosen: Choice = settings.access === 'members' ? 'members' : settings.rollout;
  return (
    <div id="audience">
      <Section title="Who it answers" description={`${NOW[reach]} Changes here take effect at once.`}>
        <Switch
          label="Switched on"
          checked={enabled}
          onChange={({ currentTarget }) => change.mutate({ params, body: { enabled: currentTarget.checked } })}
        />
        <Radio.Group
          aria-label="Audience"
          value={chosen}
          onChange={(choice) => (choice === 'everyone' ? setGoingLive(true) : choose(choice as Choice))}
        >
          <Stack gap="xs">
            <Radio value="members" label="Members only" description="Anyone else is turned away." />
            <Radio value="canary" label="Canary" description="Members and listed numbers. Others wait in the inbox." />
            <Radio value="everyone" label="Everyone" description="Whoever writes to one of its channels." />
          </Stack>
        </Radio.Group>
        {chosen === 'members' && <AllowedMembers />}
        {chosen === 'canary' && <CanaryNumbers />}
      </Section>
      {goingLive && (
        <Confirm
          title="Answer everyone?"
          action="Go live"
          loading={change.isPending}
          onConfirm={() => choose('everyone')}
          onClose={() => setGoingLive(false)}
        >
          From now on, version {version} answers whoever writes. {hasDraft && 'The draft stays unpublished.'}
        </Confirm>
      )}
    </div>
  );
}
