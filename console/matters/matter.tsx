import { Badge, Button, Group, Menu, SegmentedControl, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useParams, useSearch } from '@tanstack/react-router';
import { useState } from 'react';
import { type Matter, mattersApi } from '../../src/contract/api/matters.ts';
import { useApi } from '../api/hooks.ts';
import { NotFound } from '../frame/dead-ends.tsx';
import { RowMenu } from '../parts/row-menu.tsx';
import { Loaded } from '../parts/states.tsx';
import { Documents } from './documents.tsx';
import { CloseMatter, EditMatter } from './matter-forms.tsx';
import classes from './matters.module.css';
import { Members } from './members.tsx';
import { Panel } from './panel/panel.tsx';

const HERE = { from: '/w/$slug/matters/$matter' } as const;
const PANES = [
  { value: 'panel', label: 'Conversation' },
  { value: 'side', label: 'Documents and members' },
];

export function MatterPage() {
  const { matter: key } = useParams(HERE);
  const matter = useApi(mattersApi.get, { params: { matter: key } });
  if (matter.error?.status === 404) return <NotFound />;
  return <Loaded query={matter}>{(loaded) => <Layout key={key} matter={loaded} />}</Loaded>;
}

function Layout({ matter }: { matter: Matter }) {
  const { key, name, restricted } = matter;
  const address = useSearch(HERE);
  const [pane, setPane] = useState('panel');
  const [editing, setEditing] = useState(false);
  const [closing, setClosing] = useState(false);
  // A browser's history keeps titles.
  useDocumentTitle(`${restricted ? key : name} · Foyer`);
  return (
    <div className={classes.page}>
      <Stack component="header" gap="xs" className={classes.header}>
        <Group gap="xs" wrap="nowrap">
          <Title order={1} lineClamp={2}>
            <bdi>{name}</bdi>
          </Title>
          <Text c="dimmed" size="sm" visibleFrom="sm">
            {key}
          </Text>
          {restricted && <Badge color="red">Restricted</Badge>}
          <Button variant="default" size="xs" ml="auto" flex="none" onClick={() => setEditing(true)}>
            Edit
          </Button>
          <RowMenu about="this matter">
            <Menu.Item onClick={() => setClosing(true)}>Close the matter</Menu.Item>
          </RowMenu>
        </Group>
        <SegmentedControl aria-label="Show" hiddenFrom="md" size="xs" data={PANES} value={pane} onChange={setPane} />
      </Stack>
      <div className={classes.columns} data-pane={pane}>
        <Panel matter={key} address={address} />
        <Stack component="aside" gap="xl" className={classes.side}>
          <Documents matter={key} />
          <Members matter={matter} />
        </Stack>
      </div>
      {closing && <CloseMatter matter={matter} onClose={() => setClosing(false)} />}
      {editing && <EditMatter matter={matter} onClose={() => setEditing(false)} />}
    </div>
  );
}
