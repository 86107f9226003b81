import { Alert, Avatar, Box, CloseButton, Group, Select, Text } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { useEffect, useState } from 'react';
import { type Matter, mattersApi } from '../../src/contract/api/matters.ts';
import { type Member, membersApi } from '../../src/contract/api/members.ts';
import { useAction, usePages } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { Confirm } from '../parts/confirm.tsx';
import { Section } from '../parts/page.tsx';

type Person = Matter['members'][number];

export function Members({ matter }: { matter: Matter }) {
  return (
    <Section title="Members" description="Each has a conversation of their own, which the others cannot read.">
      {matter.members.map((member) => (
        <MemberRow key={member.id} matter={matter} member={member} />
      ))}
      <AddMember matter={matter} />
    </Section>
  );
}

function MemberRow({ matter, member: { id, name, email } }: { matter: Matter; member: Person }) {
  const { slug, memberId } = useWorkspace();
  const navigate = useNavigate();
  const [removing, setRemoving] = useState(false);
  const revoke = useAction(mattersApi.revoke, {
    onSuccess: () => id === memberId && navigate({ to: '/w/$slug/matters', params: { slug } }),
  });
  return (
    <Group gap="sm" wrap="nowrap">
      <Avatar name={name} size={32} variant="default" aria-hidden />
      <Box flex={1} miw={0}>
        <Text size="sm" fw={500} truncate>
          <bdi>{name}</bdi>
        </Text>
        <Text size="xs" c="dimmed" truncate>
          {email}
        </Text>
      </Box>
      {matter.members.length > 1 && <CloseButton aria-label={`Remove ${name}`} onClick={() => setRemoving(true)} />}
      {removing && (
        <Confirm
          title="Take them off this matter?"
          action="Remove"
          danger
          loading={revoke.isPending}
          onConfirm={() => revoke.mutate({ params: { matter: matter.key, id } })}
          onClose={() => setRemoving(false)}
        >
          <bdi>{name}</bdi> at once loses its documents and their own conversation about it.
        </Confirm>
      )}
    </Group>
  );
}

const labelOf = ({ name, email }: Member): string => (name === email ? email : `${name} (${email})`);

function AddMember({ matter }: { matter: Matter }) {
  const { data = [], hasNextPage, isFetching, fetchNextPage } = usePages(membersApi.list, { query: { limit: 200 } });
  useEffect(() => {
    if (hasNextPage && !isFetching) void fetchNextPage();
  }, [hasNextPage, isFetching, fetchNextPage]);
  const [chosen, setChosen] = useState<Member>();
  const grant = useAction(mattersApi.grant, { onSuccess: () => setChosen(undefined) });
  const others = data.filter(({ id }) => !matter.members.some((member) => member.id === id));
  return (
    <>
      <Select
        aria-label="Add a member"
        placeholder="Add a member"
        searchable
        nothingFoundMessage="Nobody else"
        data={others.map((member) => ({ value: member.id, label: labelOf(member) }))}
        value={null}
        onChange={(value) => setChosen(others.find(({ id }) => id === value))}
      />
      {chosen && (
        <Confirm
          title="Add them to this matter?"
          action={chosen.joined ? 'Add' : 'Add anyway'}
          danger={!chosen.joined}
          loading={grant.isPending}
          onConfirm={() => grant.mutate({ params: { matter: matter.key, id: chosen.id } })}
          onClose={() => setChosen(undefined)}
        >
          <bdi>{labelOf(chosen)}</bdi> will read all its documents, the restricted ones too.
          {!chosen.joined && (
            <Alert color="yellow" py="xs" mt="sm">
              They have not joined yet, so it is best to wait. Once they are on a matter their invitation stops working,
              and only whoever runs the server can make another.
            </Alert>
          )}
        </Confirm>
      )}
    </>
  );
}
