import { Group, Select, Table, Text } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { type AuditArea, type AuditEntry, settingsApi } from '../../../src/contract/api/settings.ts';
import { usePages } from '../../api/hooks.ts';
import { useWorkspace } from '../../frame/workspace.ts';
import { TextLink } from '../../parts/links.tsx';
import { Page } from '../../parts/page.tsx';
import { SearchField } from '../../parts/search-field.tsx';
import { Empty, Loaded, LoadMore } from '../../parts/states.tsx';
import { Time } from '../../parts/time.tsx';
import { conversationOf, detailOf, sentenceOf } from './describe.ts';

const AREAS: Record<AuditArea | 'all', string> = {
  all: 'Everything',
  settings: 'Settings',
  agents: 'Agents and knowledge',
  access: 'Members and access',
  handoffs: 'Handoffs',
  leads: 'Leads',
  tools: 'Tools',
};

export function AuditLog() {
  const query = useSearch({ from: '/w/$slug/settings/audit-log' });
  const navigate = useNavigate({ from: '/w/$slug/settings/audit-log' });
  const entries = usePages(settingsApi.auditLog, { query }, { keepPrevious: true });
  const filter = (change: typeof query) => navigate({ search: { ...query, ...change }, replace: true });
  const empty = (
    <Empty icon={IconHistory} title="Nothing matches">
      Try another word, or show everything.
    </Empty>
  );
  return (
    <Page
      title="Audit log"
      description="Every change of settings, grant of access, handoff and tool call. Nobody can edit it."
    >
      <Group gap="xs">
        <SearchField
          flex="1 1 12rem"
          placeholder="Search by who or what"
          search={query.search}
          onSearch={(search) => filter({ search })}
        />
        <Select
          aria-label="Show"
          data={Object.entries(AREAS).map(([value, label]) => ({ value, label }))}
          value={query.area ?? 'all'}
          onChange={(area) => filter({ area: area === 'all' ? undefined : (area as AuditArea) })}
          allowDeselect={false}
          w={{ base: '100%', xs: 210 }}
        />
      </Group>
      <Loaded query={entries} empty={empty}>
        {(items) => (
          <Table verticalSpacing="xs" horizontalSpacing={0} layout="fixed">
            <Table.Thead>
              <Table.Tr>
                <Table.Th>What</Table.Th>
                <Table.Th w={220} visibleFrom="sm">
                  Who
                </Table.Th>
                <Table.Th w={{ base: 130, sm: 150 }} ta="right">
                  When
                </Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {items.map((entry) => (
                <Row key={entry.id} entry={entry} />
              ))}
            </Table.Tbody>
          </Table>
        )}
      </Loaded>
      <LoadMore query={entries} />
    </Page>
  );
}

function Row({ entry }: { entry: AuditEntry }) {
  const { slug } = useWorkspace();
  const [before, after] = sentenceOf(entry);
  const conversation = conversationOf(entry);
  return (
    <Table.Tr style={{ verticalAlign: 'baseline', overflowWrap: 'anywhere' }}>
      <Table.Td pr="md">
        {before}
        {after !== undefined && <bdi style={{ fontWeight: 600 }}>{entry.subject}</bdi>}
        {after}
        {conversation && (
          <TextLink to={`/w/${slug}/inbox/${conversation}` as string} size="xs" ml="xs" underline="always">
            Open
          </TextLink>
        )}
        <Text size="xs" c="dimmed" lineClamp={2}>
          {detailOf(entry)}
        </Text>
        <Text size="xs" c="dimmed" hiddenFrom="sm">
          By {entry.actor}
        </Text>
      </Table.Td>
      <Table.Td visibleFrom="sm" c="dimmed">
        {entry.actor}
      </Table.Td>
      <Table.Td ta="right" c="dimmed" fz="xs">
        <Time at={entry.at} as="full" />
      </Table.Td>
    </Table.Tr>
  );
}
