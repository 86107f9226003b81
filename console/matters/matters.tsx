import { Avatar, Badge, Box, Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconBriefcase, IconLock, IconPlus, IconSearch } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { useState } from 'react';
import { type Matter, mattersApi } from '../../src/contract/api/matters.ts';
import rows from '../agents/agents.module.css';
import { usePages } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { Page } from '../parts/page.tsx';
import { Empty, Loaded, LoadMore } from '../parts/states.tsx';
import { ClosedMatters } from './closed.tsx';
import { AddMatter } from './matter-forms.tsx';

export function Matters() {
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed.trim(), 200);
  const matters = usePages(mattersApi.list, { query: { search } }, { keepPrevious: true });
  const [adding, setAdding] = useState(false);
  const add = (
    <Button leftSection={<IconPlus size={16} />} onClick={() => setAdding(true)}>
      New matter
    </Button>
  );
  const none = (
    <Empty icon={IconBriefcase} title={search ? 'No matter matches' : 'You are on no matter'}>
      A matter is a case or a project with its own members and documents. Only its members can add you.
    </Empty>
  );
  return (
    <Page
      title="Matters"
      description="Those that you are on. Only its members see a matter: an owner is no exception."
      actions={add}
    >
      <TextInput
        type="search"
        aria-label="Search matters"
        placeholder="Search matters"
        maxLength={200}
        leftSection={<IconSearch size={16} />}
        value={typed}
        onChange={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <Loaded query={matters} empty={none}>
        {(items) => (
          <Stack gap={4}>
            {items.map((matter) => (
              <MatterRow key={matter.key} matter={matter} />
            ))}
          </Stack>
        )}
      </Loaded>
      <LoadMore query={matters} />
      <ClosedMatters search={search} />
      {adding && <AddMatter onClose={() => setAdding(false)} />}
    </Page>
  );
}

function MatterRow({ matter: { key, name, restricted, members } }: { matter: Matter }) {
  const { slug } = useWorkspace();
  const Icon = restricted ? IconLock : IconBriefcase;
  return (
    <Link to="/w/$slug/matters/$matter" params={{ slug, matter: key }} className={rows.row}>
      <Group gap="sm" wrap="nowrap" py={4}>
        <Avatar color="brand" radius="md" aria-hidden>
          <Icon size={20} stroke={1.5} />
        </Avatar>
        <Box flex={1} miw={0}>
          <Text fw={500} truncate>
            <bdi>{name}</bdi>
          </Text>
          <Text size="xs" c="dimmed" truncate>
            {key} · <bdi>{members.map((member) => member.name).join(', ')}</bdi>
          </Text>
        </Box>
        {restricted && <Badge color="red">Restricted</Badge>}
      </Group>
    </Link>
  );
}
