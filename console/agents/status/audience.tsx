import { Radio, Stack, Switch, TagsInput } from '@mantine/core';
import { useState } from 'react';
import type { AgentSettings } from '../../../src/contract/agent.ts';
import { agentsApi, type Reach } from '../../../src/contract/api/agents.ts';
import { useAction } from '../../api/hooks.ts';
import { Confirm } from '../../parts/confirm.tsx';
import { Section } from '../../parts/page.tsx';
import { useAgent } from '../agent.ts';

const NOW: Record<Reach, string> = {
  everyone: 'It answers everyone who writes.',
  canary: 'It answers members and the listed numbers.',
  'no-channel': 'Nobody can reach it until a channel is connected.',
  'switched-off': "It answers nobody, and customers' messages wait in the inbox.",
};

export function Audience() {
  const { enabled, settings, reach, version, hasDraft, params } = useAgent();
  const [goingLive, setGoingLive] = useState(false);
  const change = useAction(agentsApi.change, { onSuccess: () => setGoingLive(false) });
  const rollOut = (rollout: AgentSettings['rollout']) => change.mutate({ params, body: { rollout } });
  return (
    <div id="audience">
      <Section title="Who it answers" description={`${NOW[reach]} Changes here take effect at once.`}>
        <Switch
          label="Switched on"
          checked={enabled}
          onChange={({ currentTarget }) => change.mutate({ params, body: { enabled: currentTarget.checked } })}
        />
        <Radio.Group
          aria-label="Rollout"
          value={settings.rollout}
          onChange={(rollout) => (rollout === 'everyone' ? setGoingLive(true) : rollOut('canary'))}
        >
          <Stack gap="xs">
            <Radio value="canary" label="Canary" description="Members and listed numbers. Others wait in the inbox." />
            <Radio value="everyone" label="Everyone" description="Whoever writes to one of its channels." />
          </Stack>
        </Radio.Group>
        {settings.rollout === 'canary' && <CanaryNumbers />}
      </Section>
      {goingLive && (
        <Confirm
          title="Answer everyone?"
          action="Go live"
          loading={change.isPending}
          onConfirm={() => rollOut('everyone')}
          onClose={() => setGoingLive(false)}
        >
          From now on, version {version} answers whoever writes. {hasDraft && 'The draft stays unpublished.'}
        </Confirm>
      )}
    </div>
  );
}

function CanaryNumbers() {
  const { settings, params } = useAgent();
  const [typed, setTyped] = useState('');
  const change = useAction(agentsApi.change, { quiet: true });
  const sent = change.isPending ? change.variables.body?.canary : undefined;

  function save(canary: string[]): void {
    const added = canary.filter((number) => !settings.canary.includes(number));
    // A number that is refused comes back to be mended.
    change.mutate({ params, body: { canary } }, { onError: () => setTyped(added.join(', ')) });
  }

  return (
    <TagsInput
      label="Canary numbers"
      description="With the country code, such as +971 50 123 4567."
      placeholder="Add a number"
      dir="ltr"
      splitChars={[',', '،', ';', '\n']}
      value={sent ?? settings.canary}
      onChange={save}
      searchValue={typed}
      onSearchChange={setTyped}
      error={change.error && (Object.values(change.error.fields)[0] ?? change.error.message)}
    />
  );
}
