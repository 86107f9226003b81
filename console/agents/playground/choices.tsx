import { Menu, Text, UnstyledButton } from '@mantine/core';
import { IconList } from '@tabler/icons-react';
import type { Part } from '../../../src/contract/message.ts';
import classes from './phone.module.css';

export function Choices({ part, onTap }: { part: Part; onTap(choice: string): void }) {
  if (part.kind === 'buttons') {
    return part.choices.map(({ id, label }) => (
      <UnstyledButton key={id} className={classes.choice} dir="auto" onClick={() => onTap(id)}>
        {label}
      </UnstyledButton>
    ));
  }
  if (part.kind !== 'list') return null;
  return (
    <Menu width={280} position="top-start">
      <Menu.Target>
        <UnstyledButton className={classes.choice}>
          <IconList size={16} />
          <bdi>{part.button}</bdi>
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        {part.choices.map(({ id, label, description }) => (
          <Menu.Item key={id} dir="auto" onClick={() => onTap(id)}>
            {label}
            <Text span display="block" size="xs" c="dimmed">
              {description}
            </Text>
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
