import { Button, Radio, Stack, Switch } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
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

export const NO_LONGER_PRIVATE =
  'It will stop using matters, which need an agent for members only, and strangers will no longer be turned away.';

const NARROW = { members: { access: 'members' }, canary: { access: 'public', rollout: 'canary' } } as const;
type Choice = keyof typeof NARROW | 'percentage' | 'everyone';

export function Audience() {
  const { enabled, settings, reach, params } = useAgent();
  const navigate = useNavigate({ from: '/w/$slug/agents/$agent/' });
  const change = useAction(agentsApi.change);
  const [opening, setOpening] = useState(false);
  const chosen: Choice = settings.access === 'members' ? 'members' : settings.rollout;
  // Going back is one click. Going wider passes the gate.
  function choose(choice: Choice) {
    if (choice !== 'members' && choice !== 'canary') return navigate({ search: { widen: choice }, resetScroll: false });
    return chosen === 'members' ? setOpening(true) : change.mutate({ params, body: NARROW[choice] });
  }
  return (
    <div id="audience">
      <Section title="Who it answers" description={`${NOW[reach]} Changes here take effect at once.`}>
        <Switch
          label="Switched on"
          checked={enabled}
          onChange={({ currentTarget }) => change.mutate({ params, body: { enabled: currentTarget.checked } })}
        />
        <Radio.Group aria-label="Audience" value={chosen} onChange={(choice) => choose(choice as Choice)}>
          <Stack gap="xs">
            <Radio value="members" label="Members only" description="Anyone else is turned away." />
            <Radio
              value="canary"
              label="Canary"
              description="A trial with members and the numbers below. Others go to the inbox, or to the old bot."
            />
            <Radio value="percentage" label="A percentage" description="Those, and a share of everyone else." />
            <Radio value="everyone" label="Everyone" description="Whoever writes to one of its channels." />
          </Stack>
        </Radio.Group>
        {chosen === 'members' && <AllowedMembers />}
        {chosen === 'percentage' && (
          <Button variant="default" size="xs" mr="auto" onClick={() => choose('percentage')}>
            Change from {settings.percentage}%
          </Button>
        )}
        {(chosen === 'canary' || chosen === 'percentage') && <CanaryNumbers />}
      </Section>
      {opening && (
        <Confirm
          title="Open it to customers?"
          action="Open it"
          loading={change.isPending}
          onConfirm={() => change.mutate({ params, body: NARROW.canary }, { onSuccess: () => setOpening(false) })}
          onClose={() => setOpening(false)}
        >
          {NO_LONGER_PRIVATE}
        </Confirm>
      )}
    </div>
  );
}
