import { Button, Group, Text } from '@mantine/core';
import { mattersApi } from '../../src/contract/api/matters.ts';
import { useAction, usePages } from '../api/hooks.ts';
import { Section } from '../parts/page.tsx';
import { LoadMore } from '../parts/states.tsx';

export function ClosedMatters({ search }: { search: string }) {
  const closed = usePages(mattersApi.list, { query: { search, state: 'closed', limit: 10 } }, { keepPrevious: true });
  const reopen = useAction(mattersApi.reopen, { done: 'Reopened' });
  if (!closed.data?.length) return null;
  return (
    <Section title="Closed" description="Reopen one to read it.">
      {closed.data.map(({ key, name }) => (
        <Group key={key} gap="xs" wrap="nowrap">
          <Text size="sm" c="dimmed" flex={1} truncate>
            <bdi>{name}</bdi> · {key}
          </Text>
          <Button
            variant="default"
            size="xs"
            aria-label={`Reopen ${name}`}
            disabled={reopen.isPending}
            onClick={() => reopen.mutate({ params: { matter: key } })}
          >
            Reopen
          </Button>
        </Group>
      ))}
      <LoadMore query={closed} />
    </Section>
  );
}
