import { Badge, Box, Code, Table, Text } from '@mantine/core';
import { Navigate } from '@tanstack/react-router';
import { accountsApi } from '../../src/contract/api/accounts.ts';
import { serverApi, type WorkspaceSummary } from '../../src/contract/api/server.ts';
import { useApi, usePages } from '../api/hooks.ts';
import { ButtonLink, TextLink } from '../parts/links.tsx';
import { dollars } from '../parts/measures.ts';
import { Page } from '../parts/page.tsx';
import { Loaded, Loading, LoadMore } from '../parts/states.tsx';
import { counted } from '../parts/words.ts';
import { WorkspaceActions } from './workspace-actions.tsx';

export function Workspaces() {
  const workspaces = usePages(serverApi.list, {}, { refetchInterval: 30_000 });
  const create = <ButtonLink to="/server/new">New workspace</ButtonLink>;
  // The empty list of the first visit is remembered until the fresh one has come.
  const none = workspaces.isFetching ? <Loading /> : <Navigate to="/server/new" replace />;
  return (
    <Page
      title="All workspaces"
      description="Their health, the customers who wait for a person, and what their models cost."
      actions={create}
    >
      <Loaded query={workspaces} empty={none}>
        {(items) => (
          <Table verticalSpacing="sm" horizontalSpacing={0} layout="fixed" tabularNums>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Workspace</Table.Th>
                <Table.Th w={140} visibleFrom="sm">
                  Health
                </Table.Th>
                <Table.Th w={{ base: 60, sm: 140 }} ta="right">
                  Waiting
                </Table.Th>
                <Table.Th w={{ base: 92, sm: 160 }} ta="right" pr="md">
                  Spent this month
                </Table.Th>
                <Table.Td w={28} />
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {items.map((workspace) => (
                <WorkspaceRow key={workspace.slug} workspace={workspace} />
              ))}
            </Table.Tbody>
          </Table>
        )}
      </Loaded>
      <LoadMore query={workspaces} />
      <Text size="xs" c="dimmed">
        To back them all up, run <Code>foyer backup FILE</Code> on the server, and keep a copy of its secret key in
        another place.
      </Text>
    </Page>
  );
}

function WorkspaceRow({ workspace }: { workspace: WorkspaceSummary }) {
  const { slug, name, waiting, spend, suspended } = workspace;
  const isMember = useApi(accountsApi.session).data?.workspaces.some((each) => each.slug === slug);
  return (
    <Table.Tr>
      <Table.Td pr="sm">
        <Text size="sm" fw={500} truncate>
          {isMember && !suspended ? (
            <TextLink to="/w/$slug" params={{ slug }} inherit>
              <bdi>{name}</bdi>
            </TextLink>
          ) : (
            <bdi>{name}</bdi>
          )}
        </Text>
        <Text size="xs" c="dimmed">
          {slug}
          {!isMember && ' · not a member'}
        </Text>
        <Box hiddenFrom="sm" mt={4}>
          <Health {...workspace} />
        </Box>
      </Table.Td>
      <Table.Td visibleFrom="sm">
        <Health {...workspace} />
      </Table.Td>
      <Table.Td ta="right" c={waiting ? undefined : 'dimmed'}>
        {waiting}
      </Table.Td>
      <Table.Td ta="right" pr="md" c={spend ? undefined : 'dimmed'}>
        {dollars(spend)}
      </Table.Td>
      <Table.Td>
        <WorkspaceActions workspace={workspace} />
      </Table.Td>
    </Table.Tr>
  );
}

function Health({ suspended, openAlerts, connectedChannels }: WorkspaceSummary) {
  if (suspended) return <Badge color="yellow">Suspended</Badge>;
  if (openAlerts > 0) return <Badge color="red">{counted(openAlerts, 'alert')}</Badge>;
  return connectedChannels > 0 ? <Badge color="green">Healthy</Badge> : <Badge color="gray">No channel</Badge>;
}
