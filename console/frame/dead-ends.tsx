import { Button } from '@mantine/core';
import { IconAlertTriangle, IconMapOff } from '@tabler/icons-react';
import { ButtonLink } from '../parts/links.tsx';
import { Empty } from '../parts/states.tsx';

export function NotFound() {
  return (
    <Empty icon={IconMapOff} title="There is no such page" action={<ButtonLink to="/">Go to the start</ButtonLink>}>
      The address may be mistyped, or what was here may have been removed.
    </Empty>
  );
}

export function Crashed() {
  const reload = <Button onClick={() => location.reload()}>Reload</Button>;
  return (
    <Empty icon={IconAlertTriangle} title="This page could not be shown" action={reload}>
      Foyer may have been updated since you opened it.
    </Empty>
  );
}
