import { Drawer, type DrawerProps } from '@mantine/core';
import { useEffect, useState } from 'react';

/** A drawer for one item of a list. It is open for as long as it is rendered, and then gives the focus back. */
export function SideDialog({ title, ...props }: Omit<DrawerProps, 'opened'>) {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(() => () => opener?.focus(), [opener]);
  return (
    <Drawer
      opened
      position="right"
      title={<bdi>{title}</bdi>}
      styles={{ title: { fontWeight: 600, fontSize: '1rem', overflowWrap: 'anywhere' } }}
      {...props}
    />
  );
}
