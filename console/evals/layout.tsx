import { Group, SegmentedControl, Stack } from '@mantine/core';
import { Outlet, useMatchRoute, useNavigate } from '@tanstack/react-router';
import { useAgent } from '../agents/agent.ts';
import { StartRun } from './start-run.tsx';

const RUNS = '/w/$slug/agents/$agent/evals';
const SCENARIOS = '/w/$slug/agents/$agent/evals/scenarios';

export function EvalsLayout() {
  const { params } = useAgent();
  const navigate = useNavigate();
  const onScenarios = useMatchRoute()({ to: SCENARIOS });
  return (
    <Stack px={{ base: 'md', sm: 'xl' }} py="md" maw={1280} mx="auto" gap="lg">
      <Group justify="space-between" gap="xs">
        <SegmentedControl
          size="xs"
          aria-label="Show"
          value={onScenarios ? SCENARIOS : RUNS}
          onChange={(to) => navigate({ to, params })}
          data={[
            { value: RUNS, label: 'Runs' },
            { value: SCENARIOS, label: 'Scenarios' },
          ]}
        />
        <StartRun />
      </Group>
      <Outlet />
    </Stack>
  );
}
