import { Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';

/** Fields that few people need. It opens by itself when one of them is refused. */
export function Advanced({ hasError, children }: { hasError: boolean; children: ReactNode }) {
  const [opened, setOpened] = useState(false);
  return (
    <details open={opened || hasError} onToggle={({ currentTarget }) => setOpened(currentTarget.open)}>
      <Text component="summary" size="sm" c="dimmed" fw={500} w="fit-content" style={{ cursor: 'pointer' }}>
        Advanced
      </Text>
      {opened && <Stack mt="sm">{children}</Stack>}
    </details>
  );
}
