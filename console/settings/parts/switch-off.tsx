import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Confirm } from '../../parts/confirm.tsx';

interface SwitchOffProps {
  name: string;
  enabled: boolean;
  action: {
    isPending: boolean;
    mutate(input: { params: { key: string }; body: { enabled: boolean } }, options: { onSuccess(): void }): void;
  };
  /** What switching it off does. */
  children: ReactNode;
}

export function SwitchOff({ name, enabled, action, children }: SwitchOffProps) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const flip = () => action.mutate({ params: { key: name }, body: { enabled: !enabled } }, { onSuccess: close });
  return (
    <>
      <Button variant="default" loading={action.isPending} onClick={enabled ? () => setAsking(true) : flip}>
        {enabled ? 'Switch off' : 'Switch on'}
      </Button>
      {asking && (
        <Confirm
          title={`Switch off “${name}”?`}
          action="Switch off"
          danger
          loading={action.isPending}
          onConfirm={flip}
          onClose={close}
        >
          {children} Its settings are kept.
        </Confirm>
      )}
    </>
  );
}
