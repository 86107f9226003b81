import { Avatar, Badge, Box, Group, Menu, Table, Text } from '@mantine/core';
import { useState } from 'react';
import { type Member, membersApi } from '../../src/contract/api/members.ts';
import { Role } from '../../src/contract/workspace.ts';
import { useAction } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { Confirm } from '../parts/confirm.tsx';
import { RowMenu } from '../parts/row-menu.tsx';
import { Time } from '../parts/time.tsx';
import { InvitationLink } from './invite.tsx';
import { ROLES } from './roles.ts';

export function MemberRow({ member }: { member: Member }) {
  const { can, memberId } = useWorkspace();
  return (
    <Table.Tr>
      <Table.Td pr="sm">
        <Group gap="sm" wrap="nowrap">
          <Avatar name={member.name} size={32} variant="default" visibleFrom="xs" aria-hidden />
          <Box miw={0}>
            <Group gap={6} wrap="nowrap">
              <Text size="sm" fw={500} dir="auto" truncate>
                {member.name}
              </Text>
              {member.id === memberId && <Badge color="gray">You</Badge>}
              {!member.joined && <NotJoined until={member.invitedUntil} />}
            </Group>
            {member.email !== member.name && (
              <Text size="xs" c="dimmed" truncate>
                {member.email}
              </Text>
            )}
          </Box>
        </Group>
      </Table.Td>
      <Table.Td>{ROLES[member.role].label}</Table.Td>
      <Table.Td c="dimmed" visibleFrom="sm">
        <Time at={member.createdAt} />
      </Table.Td>
      <Table.Td>{can('admin') && can(member.role) && <Actions member={member} />}</Table.Td>
    </Table.Tr>
  );
}

function NotJoined({ until }: { until: string | null }) {
  if (!until) return <Badge color="gray">No account</Badge>;
  return new Date(until) > new Date() ? (
    <Badge color="blue">Invited</Badge>
  ) : (
    <Badge color="yellow">Link expired</Badge>
  );
}

function Actions({ member: { id, email, name, role, joined } }: { member: Member }) {
  const { can, memberId } = useWorkspace();
  const [steppingDownTo, setSteppingDownTo] = useState<Role>();
  const [removing, setRemoving] = useState(false);
  const invite = useAction(membersApi.invite);
  const change = useAction(membersApi.change, { done: 'Role changed', onSuccess: () => setSteppingDownTo(undefined) });
  const remove = useAction(membersApi.remove, { done: 'Member removed' });
  const otherRoles = Role.options.filter((other) => other !== role && can(other));
  const make = (other: Role) => change.mutate({ params: { id }, body: { role: other } });
  return (
    <>
      <RowMenu about={name}>
        {!joined && <Menu.Item onClick={() => invite.mutate({ body: { email, role } })}>New invitation link</Menu.Item>}
        {otherRoles.map((other) => (
          <Menu.Item key={other} onClick={() => (id === memberId ? setSteppingDownTo(other) : make(other))}>
            Make {other}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item c="var(--mantine-color-error)" onClick={() => setRemoving(true)}>
          Remove
        </Menu.Item>
      </RowMenu>
      {invite.data && <InvitationLink link={invite.data} email={email} onClose={invite.reset} />}
      {steppingDownTo && (
        <Confirm
          title="Give up your role?"
          action={`Become ${steppingDownTo}`}
          danger
          loading={change.isPending}
          onConfirm={() => make(steppingDownTo)}
          onClose={() => setSteppingDownTo(undefined)}
        >
          You lose its rights at once, and only a colleague can give them back.
        </Confirm>
      )}
      {removing && (
        <Confirm
          title="Remove this member?"
          action="Remove"
          danger
          loading={remove.isPending}
          onConfirm={() => remove.mutate({ params: { id } })}
          onClose={() => setRemoving(false)}
        >
          <bdi>{name}</bdi> loses access at once. Their API keys and the links that they made stop working, and their
          conversations become unassigned.
        </Confirm>
      )}
    </>
  );
}
