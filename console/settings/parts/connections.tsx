import { Badge, Box, Card, Group, Stack, Text, ThemeIcon } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconChevronLeft, IconChevronRight, IconSearchOff, type TablerIcon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useWorkspace } from '../../frame/workspace.ts';
import { NavigationLink, TextLink } from '../../parts/links.tsx';
import { PageHeader } from '../../parts/page.tsx';
import { Empty } from '../../parts/states.tsx';

export const SETTINGS_WIDTH = 760;

const LISTS = { channels: 'Channels', models: 'Models', tools: 'Tools' };
type List = keyof typeof LISTS;

export interface Status {
  label: string;
  color: string;
}

export const SWITCHED_OFF: Status = { label: 'Switched off', color: 'gray' };

interface Row {
  key: string;
  icon: TablerIcon;
  about: string;
  status?: Status;
}

export function ConnectionList({ list, rows }: { list: List; rows: Row[] }) {
  const { slug } = useWorkspace();
  return (
    <Card padding={4} bg="transparent">
      {rows.map(({ key, icon: Icon, about, status }) => (
        <NavigationLink
          key={key}
          to={`/w/$slug/settings/${list}/$key`}
          params={{ slug, key }}
          p="sm"
          c="var(--mantine-color-text)"
          label={key}
          description={<bdi>{about}</bdi>}
          styles={{ description: { fontWeight: 400 } }}
          leftSection={
            <ThemeIcon variant="default" size={34}>
              <Icon size={18} stroke={1.6} />
            </ThemeIcon>
          }
          rightSection={
            <Group gap="xs" wrap="nowrap">
              {status && <Badge color={status.color}>{status.label}</Badge>}
              <IconChevronRight size={16} color="var(--mantine-color-dimmed)" />
            </Group>
          }
        />
      ))}
    </Card>
  );
}

/** The screen of one connection, under a link back to its list. */
export function ConnectionPage({ list, children }: { list: List; children: ReactNode }) {
  const { slug } = useWorkspace();
  return (
    <Stack maw={SETTINGS_WIDTH} mx="auto" p={{ base: 'md', sm: 'xl' }} gap="lg">
      <Box mb={-12}>
        <TextLink
          to={`/w/$slug/settings/${list}`}
          params={{ slug }}
          size="sm"
          c="dimmed"
          display="inline-flex"
          style={{ alignItems: 'center' }}
        >
          <IconChevronLeft size={14} /> {LISTS[list]}
        </TextLink>
      </Box>
      {children}
    </Stack>
  );
}

interface HeaderProps {
  title: string;
  about: string;
  status?: Status;
  actions: ReactNode;
}

export function ConnectionHeader({ title, about, status, actions }: HeaderProps) {
  const description = (
    <Group gap="xs" mt={4}>
      {status && <Badge color={status.color}>{status.label}</Badge>}
      <Text size="sm">{about}</Text>
    </Group>
  );
  return <PageHeader title={title} description={description} actions={actions} />;
}

export function NoSuchConnection({ name }: { name: string }) {
  useDocumentTitle('Not found · Foyer');
  return (
    <Empty icon={IconSearchOff} title="This is not here">
      Nothing in this list is named “{name}”.
    </Empty>
  );
}
