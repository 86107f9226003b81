import { Badge } from '@mantine/core';
import { IconFlame, IconSnowflake, IconSun } from '@tabler/icons-react';
import type { Temperature } from '../../src/contract/lead.ts';

export const GRADES = {
  hot: { label: 'Hot', color: 'red', icon: IconFlame },
  warm: { label: 'Warm', color: 'yellow', icon: IconSun },
  cold: { label: 'Cold', color: 'blue', icon: IconSnowflake },
} as const;

export function Grade({ temperature }: { temperature: Temperature }) {
  const { label, color, icon: Icon } = GRADES[temperature];
  return (
    <Badge color={color} leftSection={<Icon size={12} aria-hidden />}>
      {label}
    </Badge>
  );
}
