import { Avatar, Box, Group, Text } from '@mantine/core';
import type { TablerIcon } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface SummaryLineProps {
  icon: TablerIcon;
  name: string;
  about: ReactNode;
  /** Badges. */
  children?: ReactNode;
}

/** What a list shows of something that has a page of its own. */
export function SummaryLine({ icon: Icon, name, about, children }: SummaryLineProps) {
  return (
    <Group gap="sm" wrap="nowrap" py={4}>
      <Avatar color="brand" radius="md" aria-hidden>
        <Icon size={20} stroke={1.5} />
      </Avatar>
      <Box flex={1} miw={0}>
        <Text fw={500} truncate>
          <bdi>{name}</bdi>
        </Text>
        <Text size="xs" c="dimmed" truncate>
          {about}
        </Text>
      </Box>
      {children}
    </Group>
  );
}
