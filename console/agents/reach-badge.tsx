import { Badge } from '@mantine/core';
import type { Reach } from '../../src/contract/api/agents.ts';

const REACHES: Record<Reach, { label: string; color: string }> = {
  everyone: { label: 'Live', color: 'green' },
  members: { label: 'Live for members', color: 'green' },
  percentage: { label: 'Partly live', color: 'blue' },
  canary: { label: 'Canary', color: 'yellow' },
  'no-channel': { label: 'Not connected', color: 'gray' },
  'switched-off': { label: 'Switched off', color: 'red' },
};

export function ReachBadge({ reach }: { reach: Reach }) {
  return (
    <Badge color={REACHES[reach].color} flex="none">
      {REACHES[reach].label}
    </Badge>
  );
}
