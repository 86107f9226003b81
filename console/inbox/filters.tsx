import { Group, NativeSelect, Stack, Title, UnstyledButton } from '@mantine/core';
import { inboxApi } from '../../src/contract/api/inbox.ts';
import { InboxFilter, MOST_COUNTED } from '../../src/contract/inbox.ts';
import { useApi } from '../api/hooks.ts';
import { SearchField } from '../parts/search-field.tsx';
import classes from './inbox.module.css';
import { NotifySwitch } from './notifications.tsx';
import { useView } from './view.ts';

const LABELS: Record<InboxFilter, string> = {
  all: 'All',
  mine: 'Mine',
  attention: 'Needs attention',
  people: 'With people',
  unread: 'Unread',
  practice: 'Practice',
};

export function Filters() {
  const { view, change } = useView();
  const { data } = useApi(inboxApi.summary);
  const counts: Partial<Record<InboxFilter, number>> = data?.counts ?? {};
  return (
    <Stack gap="xs" className={classes.filters}>
      <Group justify="space-between">
        <Title order={1} fz="lg">
          Inbox
        </Title>
        <NotifySwitch />
      </Group>
      <SearchField
        size="xs"
        placeholder="Search names, numbers and messages"
        search={view.search}
        onSearch={(search) => change({ search }, true)}
      />
      <Group gap={4}>
        {InboxFilter.options.map((filter) => {
          const count = counts[filter] ?? 0;
          return (
            <UnstyledButton
              key={filter}
              className={classes.filter}
              aria-pressed={filter === (view.filter ?? 'all')}
              onClick={() => change({ filter: filter === 'all' ? undefined : filter })}
            >
              {LABELS[filter]} {count > 0 && <b>{count < MOST_COUNTED ? count : `${MOST_COUNTED - 1}+`}</b>}
            </UnstyledButton>
          );
        })}
      </Group>
      <Group gap="xs" className={classes.narrowing}>
        <Narrow by="channel" options={data?.channels.map(({ key, name }) => ({ key, name: `${name} · ${key}` }))} />
        <Narrow by="agent" options={data?.agents} />
      </Group>
    </Stack>
  );
}

/** Shown only where there is something to choose between. */
function Narrow({ by, options = [] }: { by: 'channel' | 'agent'; options?: { key: string; name: string }[] }) {
  const { view, change } = useView();
  if (options.length < 2 && !view[by]) return null;
  return (
    <NativeSelect
      size="xs"
      flex={1}
      aria-label={`Filter by ${by}`}
      data={[{ value: '', label: `All ${by}s` }, ...options.map(({ key, name }) => ({ value: key, label: name }))]}
      value={view[by] ?? ''}
      onChange={(event) => change({ [by]: event.currentTarget.value || undefined })}
    />
  );
}
