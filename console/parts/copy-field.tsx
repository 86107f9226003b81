import { ActionIcon, TextInput, type TextInputProps } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { IconCheck, IconCopy } from '@tabler/icons-react';

/** A value to take elsewhere. Focus selects it, as a page on plain HTTP has no clipboard. */
export function CopyField({ label, value, ...props }: TextInputProps & { label: string; value: string }) {
  const { copy, copied } = useClipboard();
  return (
    <TextInput
      {...props}
      label={label}
      value={value}
      readOnly
      dir="ltr"
      onFocus={(event) => event.currentTarget.select()}
      styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', textOverflow: 'ellipsis' } }}
      rightSection={
        navigator.clipboard && (
          <ActionIcon variant="subtle" color="gray" aria-label={copied ? 'Copied' : 'Copy'} onClick={() => copy(value)}>
            {copied ? <IconCheck size={16} /> : <IconCopy size={16} />}
          </ActionIcon>
        )
      }
    />
  );
}
