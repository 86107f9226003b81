import { Button, Table } from '@mantine/core';
import { useState } from 'react';
import { membersApi } from '../../src/contract/api/members.ts';
import { usePages } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { Page } from '../parts/page.tsx';
import { Loaded, LoadMore } from '../parts/states.tsx';
import { Invite } from './invite.tsx';
import { MemberRow } from './member-row.tsx';

export function Members() {
  const { can } = useWorkspace();
  const members = usePages(membersApi.list);
  const [inviting, setInviting] = useState(false);
  return (
    <Page
      title="Members"
      description="The people who work in this workspace."
      actions={can('admin') && <Button onClick={() => setInviting(true)}>Invite</Button>}
    >
      <Loaded query={members}>
        {(items) => (
          <Table verticalSpacing="xs" horizontalSpacing={0} layout="fixed">
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Member</Table.Th>
                <Table.Th w={{ base: 56, sm: 120 }}>Role</Table.Th>
                <Table.Th w={120} visibleFrom="sm">
                  Added
                </Table.Th>
                <Table.Td w={28} />
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {items.map((member) => (
                <MemberRow key={member.id} member={member} />
              ))}
            </Table.Tbody>
          </Table>
        )}
      </Loaded>
      <LoadMore query={members} />
      {inviting && <Invite onClose={() => setInviting(false)} />}
    </Page>
  );
}
