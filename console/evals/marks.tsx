import { Box, Group, Text } from '@mantine/core';
import {
  IconCircleCheckFilled,
  IconCircleDashed,
  IconCircleMinus,
  IconCircleXFilled,
  IconHelpCircle,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { STATUS_LABELS, type Status } from '../../src/contract/evals.ts';
import { Written } from '../parts/written.tsx';

const MARKS = {
  passed: { Icon: IconCircleCheckFilled, color: 'green-text' },
  failed: { Icon: IconCircleXFilled, color: 'red-text' },
  'not-judged': { Icon: IconHelpCircle, color: 'yellow-text' },
  'not-run': { Icon: IconCircleMinus, color: 'dimmed' },
  waiting: { Icon: IconCircleDashed, color: 'dimmed' },
};

export function Mark({ status = 'waiting', label }: { status?: Status | 'waiting'; label?: string }) {
  const { Icon, color } = MARKS[status];
  return (
    <Icon
      size={16}
      role="img"
      aria-label={label ?? (status === 'waiting' ? 'Waiting' : STATUS_LABELS[status])}
      color={`var(--mantine-color-${color})`}
      style={{ flex: 'none', marginTop: 2 }}
    />
  );
}

interface MarkedProps {
  mark: ReactNode;
  title: string;
  /** Lines under the title. */
  details?: (string | undefined)[];
  aside?: ReactNode;
  children?: ReactNode;
}

/** A line of a list of results or steps. */
export function Marked({ mark, title, details = [], aside, children }: MarkedProps) {
  return (
    <Group gap="xs" wrap="nowrap" align="flex-start">
      {mark}
      <Box flex={1} miw={0}>
        <Text size="sm" fw={500} style={{ overflowWrap: 'anywhere' }}>
          <bdi>{title}</bdi>
        </Text>
        {[...new Set(details)].map(
          (detail) =>
            detail && (
              <Written key={detail} size="xs" c="dimmed">
                {detail}
              </Written>
            ),
        )}
        {children}
      </Box>
      {aside}
    </Group>
  );
}
