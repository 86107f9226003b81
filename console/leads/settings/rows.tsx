import { Box, Card, Group, Menu, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Confirm } from '../../parts/confirm.tsx';
import { RowMenu } from '../../parts/row-menu.tsx';

export function Rows({ children }: { children: ReactNode }) {
  return (
    <Card component="ul" m={0} px="md" py={4} bg="transparent">
      {children}
    </Card>
  );
}

interface RowProps {
  name: string;
  badges: ReactNode;
  about: ReactNode;
  /** Further `Menu.Item`s. */
  actions: ReactNode;
  onEdit(): void;
  removal: { consequence: string; isPending: boolean; confirm(): void };
}

/** An entry of a short list in the settings. */
export function Row({ name, badges, about, actions, onEdit, removal }: RowProps) {
  const [removing, setRemoving] = useState(false);
  return (
    <Group component="li" wrap="nowrap" py="xs" gap="sm">
      <Box flex={1} miw={0} style={{ overflowWrap: 'anywhere' }}>
        <Group gap={6}>
          <Text component="bdi" size="sm" fw={500}>
            {name}
          </Text>
          {badges}
        </Group>
        <Text component="div" size="xs" c="dimmed">
          {about}
        </Text>
      </Box>
      <RowMenu about={name}>
        <Menu.Item onClick={onEdit}>Edit</Menu.Item>
        {actions}
        <Menu.Divider />
        <Menu.Item c="var(--mantine-color-error)" onClick={() => setRemoving(true)}>
          Remove
        </Menu.Item>
      </RowMenu>
      {removing && (
        <Confirm
          title={`Remove ${name}?`}
          action="Remove"
          danger
          loading={removal.isPending}
          onConfirm={removal.confirm}
          onClose={() => setRemoving(false)}
        >
          {removal.consequence}
        </Confirm>
      )}
    </Group>
  );
}
