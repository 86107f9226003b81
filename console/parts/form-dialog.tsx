import { Button, Group, type ModalProps, Stack } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';
import type { ApiError } from '../api/client.ts';
import { CopyField } from './copy-field.tsx';
import { Dialog } from './dialog.tsx';
import { FormError } from './states.tsx';

interface FormDialogProps extends Pick<ModalProps, 'size' | 'closeOnEscape'> {
  title: string;
  /** The button's label: a verb. */
  submit: string;
  action: { isPending: boolean; error: ApiError | null };
  onSubmit: ComponentProps<'form'>['onSubmit'];
  onClose(): void;
  children: ReactNode;
}

/** A stray click does not close it, which would lose what was typed. */
export function FormDialog({ submit, action, onSubmit, onClose, children, ...dialog }: FormDialogProps) {
  return (
    <Dialog {...dialog} onClose={onClose} closeOnClickOutside={false}>
      <form onSubmit={onSubmit}>
        <Stack>
          {children}
          <FormError error={action.error} />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" loading={action.isPending}>
              {submit}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}

interface ShownOnceProps extends Pick<FormDialogProps, 'title' | 'onClose'> {
  label: string;
  value: string;
  description: string;
  /** Further buttons. */
  children?: ReactNode;
}

/** A key or a link that cannot be read again, so a stray click does not close it. */
export function ShownOnce({ title, onClose, children, ...field }: ShownOnceProps) {
  return (
    <Dialog title={title} onClose={onClose} closeOnClickOutside={false}>
      <CopyField {...field} data-autofocus />
      <Group justify="flex-end" gap="xs" mt="lg">
        {children}
        <Button variant={children ? 'default' : 'filled'} onClick={onClose}>
          Done
        </Button>
      </Group>
    </Dialog>
  );
}
