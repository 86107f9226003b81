import { Badge, Button, Stack } from '@mantine/core';
import { IconBriefcase, IconLock, IconPlus } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { useState } from 'react';
import { type Matter, mattersApi } from '../../src/contract/api/matters.ts';
import { usePages } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import classes from '../parts/links.module.css';
import { Page } from '../parts/page.tsx';
import { SearchField } from '../parts/search-field.tsx';
import { Empty, Loaded, LoadMore } from '../parts/states.tsx';
import { SummaryLine } from '../parts/summary-line.tsx';
import { isolated } from '../parts/words.ts';
import { ClosedMatters } from './closed.tsx';
import { AddMatter } from './matter-forms.tsx';

export function Matters() {
  const [search, setSearch] = useState('');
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
      <SearchField
        aria-label="Search matters"
        placeholder="Search matters"
        search={search}
        onSearch={(text = '') => setSearch(text)}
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
  const names = members.map((member) => member.name).join(', ');
  return (
    <Link to="/w/$slug/matters/$matter" params={{ slug, matter: key }} className={classes.row}>
      <SummaryLine icon={restricted ? IconLock : IconBriefcase} name={name} about={`${key} · ${isolated(names)}`}>
        {restricted && <Badge color="red">Restricted</Badge>}
      </SummaryLine>
    </Link>
  );
}
