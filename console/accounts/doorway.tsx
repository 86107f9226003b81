import { Image, Stack } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';
import logo from '../frame/logo.svg';
import { PageHeader } from '../parts/page.tsx';

type DoorwayProps = ComponentProps<typeof PageHeader> & { width?: number; children?: ReactNode };

/** The layout of the screens that come before any workspace. */
export function Doorway({ width = 400, children, ...heading }: DoorwayProps) {
  return (
    <Stack component="main" maw={width} mx="auto" px="lg" pt="12dvh" pb="xl" gap="lg">
      <Image src={logo} alt="Foyer" w={36} h={36} />
      <PageHeader {...heading} />
      {children}
    </Stack>
  );
}
