import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** Fields that few people need. It opens by itself when one of them is refused. */
export function Advanced({ hasError, children }: { hasError: boolean; children: ReactNode }) {
  return (
    <details open={hasError || undefined}>
      <Text component="summary" size="sm" c="dimmed" fw={500} w="fit-content" style={{ cursor: 'pointer' }}>
        Advanced
      </Text>
      <Stack mt="sm">{children}</Stack>
    </details>
  );
}
