import { Alert, Badge, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { agentsApi, type ChannelStanding, type ModelStanding } from '../../../src/contract/api/agents.ts';
import { useApi } from '../../api/hooks.ts';
import { Figure } from '../../parts/figure.tsx';
import { TextLink } from '../../parts/links.tsx';
import { dollars, duration } from '../../parts/measures.ts';
import { Section } from '../../parts/page.tsx';
import { Loaded } from '../../parts/states.tsx';
import { useAgent } from '../agent.ts';
import { nameOf } from '../names.ts';

const STATES: Record<(ModelStanding | ChannelStanding)['state'], { label: string; color: string }> = {
  ready: { label: 'No trouble', color: 'green' },
  connected: { label: 'Connected', color: 'green' },
  failing: { label: 'Failing', color: 'red' },
  paused: { label: 'Sending paused', color: 'red' },
  'needs-key': { label: 'Needs a key', color: 'yellow' },
  'built-in': { label: 'No language model', color: 'yellow' },
  incomplete: { label: 'Not connected', color: 'gray' },
  'switched-off': { label: 'Switched off', color: 'gray' },
};

export function Health() {
  const { model, channels, overBudget, params } = useAgent();
  return (
    <Section title="Health" description="The figures cover the last 24 hours.">
      {overBudget && (
        <Alert color="red" py="xs">
          This month's model budget is spent, so customers' conversations go to the inbox.
        </Alert>
      )}
      <Loaded query={useApi(agentsApi.activity, { params })}>
        {({ turns, failed, medianMs, cost }) => (
          <SimpleGrid component="dl" cols={4} spacing="xs" m={0}>
            <Figure label="Turns">{turns.toLocaleString()}</Figure>
            <Figure label="Failed">{failed.toLocaleString()}</Figure>
            <Figure label="Median time">{medianMs === null ? '–' : duration(medianMs)}</Figure>
            <Figure label="Cost">{dollars(cost)}</Figure>
          </SimpleGrid>
        )}
      </Loaded>
      <Stack gap={6}>
        <Connection of="models" at={model.key} name={model.name} state={model.state} />
        {channels.map(({ key, kind, state, pausedReason }) => (
          <div key={key}>
            <Connection of="channels" at={key} name={`${nameOf(kind)} · ${key}`} state={state} />
            <Text size="xs" c="dimmed">
              {pausedReason}
            </Text>
          </div>
        ))}
      </Stack>
    </Section>
  );
}

interface ConnectionProps {
  of: 'models' | 'channels';
  /** Its key. The built-in answerer may have none. */
  at: string | null;
  name: string;
  state: keyof typeof STATES;
}

function Connection({ of, at, name, state }: ConnectionProps) {
  const { slug } = useAgent().params;
  const to = at ? (`/w/$slug/settings/${of}/$key` as const) : '/w/$slug/settings/models';
  return (
    <Group justify="space-between" wrap="nowrap">
      <TextLink to={to} params={{ slug, key: at ?? '' }} size="sm" c="inherit" truncate>
        {name}
      </TextLink>
      <Badge color={STATES[state].color} flex="none">
        {STATES[state].label}
      </Badge>
    </Group>
  );
}
