import { Button, Group, NativeSelect } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { leadsApi } from '../../src/contract/api/leads.ts';
import { urlOf } from '../api/client.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { SearchField } from '../parts/search-field.tsx';
import { GRADES } from './grade.tsx';
import { SYNC_LABELS } from './names.ts';
import { useView } from './view.ts';

export function Filters({ consultants, hasCrm }: { consultants: { id: string; name: string }[]; hasCrm: boolean }) {
  const { filter, change } = useView();
  const csv = urlOf(leadsApi.export, useWorkspace().slug, { query: filter });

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
      <SearchField
        size="xs"
        flex="1 1 16rem"
        placeholder="Search names, numbers and services"
        search={filter.search}
        onSearch={(search) => change({ search }, true)}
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
