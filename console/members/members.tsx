import { Button, Table, Text } from '@mantine/core';
import { useState } from 'react';
import { type Member, membersApi } from '../../src/contract/api/members.ts';
import { useAction, usePages } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { Confirm } from '../parts/confirm.tsx';
import { Page } from '../parts/page.tsx';
import { Loaded, LoadMore } from '../parts/states.tsx';
import { Time } from '../parts/time.tsx';

export function Members() {
  const members = usePages(membersApi.list);
  return (
    <Page title="Members" description="The people who work in this workspace.">
      <Loaded query={members}>
        {(items) => (
          <Table verticalSpacing="xs">
            <Table.Tbody>
              {items.map((member) => (
                <MemberRow key={member.id} member={member} />
              ))}
            </Table.Tbody>
          </Table>
        )}
      </Loaded>
      <LoadMore query={members} />
    </Page>
  );
}

function MemberRow({ member }: { member: Member }) {
  const { can } = useWorkspace();
  const [removing, setRemoving] = useState(false);
  const remove = useAction(membersApi.remove, { done: 'Member removed' });
  return (
    <Table.Tr>
      <Table.Td>
        <bdi>{member.name}</bdi>
        <Text size="xs" c="dimmed">
          {member.email}
        </Text>
      </Table.Td>
      <Table.Td>
        <Time at={member.createdAt} />
      </Table.Td>
      <Table.Td ta="right">
        <Button variant="default" size="xs" disabled={!can(member.role)} onClick={() => setRemoving(true)}>
          Remove
        </Button>
        {removing && (
          <Confirm
            title="Remove this member?"
            action="Remove"
            danger
            loading={remove.isPending}
            onConfirm={() => remove.mutate({ params: { id: member.id } })}
            onClose={() => setRemoving(false)}
          >
            <bdi>{member.name}</bdi> loses access at once.
          </Confirm>
        )}
      </Table.Td>
    </Table.Tr>
  );
}
