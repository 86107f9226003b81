import { Button, Group, NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedCallback, useHotkeys } from '@mantine/hooks';
import { IconDownload, IconSearch } from '@tabler/icons-react';
import { useEffect, useRef } from 'react';
import { leadsApi } from '../../src/contract/api/leads.ts';
import { urlOf } from '../api/client.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { GRADES } from './grade.tsx';
import { SYNC_LABELS } from './names.ts';
import { useView } from './view.ts';

export function Filters({ consultants, hasCrm }: { consultants: { id: string; name: string }[]; hasCrm: boolean }) {
  const { filter, change } = useView();
  const csv = urlOf(leadsApi.export, useWorkspace().slug, { query: filter });
  const field = useRef<HTMLInputElement>(null);
  const search = useDebouncedCallback((text: string) => change({ search: text.trim() || undefined }, true), 300);
  useHotkeys([['/', () => field.current?.focus()]]);
  // The address also changes under it, as with the browser's back button.
  useEffect(() => {
    if (field.current && document.activeElement !== field.current) field.current.value = filter.search ?? '';
  }, [filter.search]);

  const narrow = (by: 'temperature' | 'consultant' | 'sync', any: string, options: string[][]) => (
    <NativeSelect
      size="xs"
      flex={{ base: '1 1 9rem', md: '0 1 11rem' }}
      aria-label={`Filter by ${by}`}
      data={[['', any], ...options].map(([value = '', label = '']) => ({ value, label }))}
      value={filter[by] ?? ''}
      onChange={(event) => change({ [by]: event.currentTarget.value || undefined })}
    />
  );
  const grades = Object.entries(GRADES).map(([value, { label }]) => [value, label]);
  const people = [...consultants.map(({ id, name }) => [id, name]), ['none', 'Unassigned']];
  return (
    <Group gap="xs">
      <TextInput
        ref={field}
        type="search"
        size="xs"
        flex="1 1 16rem"
        aria-label="Search"
        placeholder="Search names, numbers and services"
        maxLength={200}
        leftSection={<IconSearch size={14} />}
        onChange={(event) => search(event.currentTarget.value)}
      />
      {narrow('temperature', 'Any temperature', grades)}
      {(consultants.length > 0 || filter.consultant) && narrow('consultant', 'Any consultant', people)}
      {(hasCrm || filter.sync) && narrow('sync', 'Any sync state', Object.entries(SYNC_LABELS))}
      <Button component="a" href={csv} download variant="default" size="xs" leftSection={<IconDownload size={14} />}>
        Export CSV
      </Button>
    </Group>
  );
}
