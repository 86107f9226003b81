import { ActionIcon, Box, Button, Group, Input, Stack, TextInput } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import { IconPlus, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { SecretField } from '../parts/form.tsx';

export interface Header {
  id: string;
  name: string;
  /** Blank keeps a saved one. */
  value: string;
  isSaved: boolean;
}

export const savedHeaders = (names: string[]): Header[] =>
  names.map((name) => ({ id: name, name, value: '', isSaved: true }));

export function changesToHeaders(saved: string[], rows: Header[]): Record<string, string | null> {
  const removed = saved.filter((name) => !rows.some(({ id }) => id === name)).map((name) => [name, null]);
  const typed = rows.filter(({ value }) => value).map(({ name, value }) => [name.trim(), value]);
  return Object.fromEntries([...removed, ...typed]);
}

interface HeadersProps {
  rows: Header[];
  onChange(rows: Header[]): void;
  error: ReactNode;
}

export function Headers({ rows, onChange, error }: HeadersProps) {
  const edit = (id: string, change: Partial<Header>) =>
    onChange(rows.map((row) => (row.id === id ? { ...row, ...change } : row)));
  const add = () =>
    onChange([...rows, { id: randomId(), name: rows.length === 0 ? 'Authorization' : '', value: '', isSaved: false }]);
  return (
    <Stack gap={6} role="group" aria-label="Secret headers">
      <div>
        <Input.Label labelElement="div">Secret headers</Input.Label>
        <Input.Description>
          Sent with every call, and never shown again. Changing the host clears them.
        </Input.Description>
      </div>
      {rows.map(({ id, name, value, isSaved }) => (
        <Group key={id} gap="xs" wrap="nowrap">
          <TextInput
            aria-label="Header name"
            value={name}
            readOnly={isSaved}
            onChange={({ currentTarget }) => edit(id, { name: currentTarget.value })}
            flex={1}
          />
          <Box flex={2} miw={0}>
            <SecretField
              aria-label={`Value of ${name}`}
              isSet={isSaved}
              value={value}
              onChange={({ currentTarget }) => edit(id, { value: currentTarget.value })}
            />
          </Box>
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={`Remove ${name}`}
            onClick={() => onChange(rows.filter((row) => row.id !== id))}
          >
            <IconX size={16} />
          </ActionIcon>
        </Group>
      ))}
      {error && <Input.Error>{error}</Input.Error>}
      <Button variant="default" size="xs" w="fit-content" leftSection={<IconPlus size={14} />} onClick={add}>
        Add a header
      </Button>
    </Stack>
  );
}
