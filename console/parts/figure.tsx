import { Text } from '@mantine/core';

/** One entry of a `<dl>`. */
export function Figure({ label, children }: { label: string; children: string }) {
  return (
    <div>
      <Text component="dt" size="xs" c="dimmed">
        {label}
      </Text>
      <Text component="dd" fw={600}>
        {children}
      </Text>
    </div>
  );
}
