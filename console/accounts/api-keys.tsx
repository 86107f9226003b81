import { Button, Table, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState } from 'react';
import { type ApiKey, apiKeysApi } from '../../src/contract/api/api-keys.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { Confirm } from '../parts/confirm.tsx';
import { FormDialog, ShownOnce } from '../parts/form-dialog.tsx';
import { Section } from '../parts/page.tsx';
import { Loaded } from '../parts/states.tsx';
import { Time } from '../parts/time.tsx';

export function ApiKeys() {
  const query = useApi(apiKeysApi.list);
  const [creating, setCreating] = useState(false);
  const create = (
    <Button variant="default" onClick={() => setCreating(true)}>
      New key
    </Button>
  );
  return (
    <Section title="API keys" description="A key acts as you, in this workspace only." actions={create}>
      <Loaded query={query}>
        {({ keys }) =>
          keys.length === 0 ? (
            <Text c="dimmed" size="sm">
              You have no keys.
            </Text>
          ) : (
            <Table verticalSpacing="xs" horizontalSpacing={0}>
              <Table.Tbody>
                {keys.map((key) => (
                  <KeyRow key={key.id} apiKey={key} />
                ))}
              </Table.Tbody>
            </Table>
          )
        }
      </Loaded>
      {creating && <NewKey onClose={() => setCreating(false)} />}
    </Section>
  );
}

function KeyRow({ apiKey: { id, name, createdAt } }: { apiKey: ApiKey }) {
  const [revoking, setRevoking] = useState(false);
  const revoke = useAction(apiKeysApi.revoke, { done: 'Key revoked' });
  return (
    <Table.Tr>
      <Table.Td>
        <bdi>{name}</bdi>
        <Text size="xs" c="dimmed">
          Made <Time at={createdAt} />
        </Text>
      </Table.Td>
      <Table.Td ta="right">
        <Button variant="subtle" color="red" size="xs" onClick={() => setRevoking(true)}>
          Revoke
        </Button>
        {revoking && (
          <Confirm
            title="Revoke this key?"
            action="Revoke"
            danger
            loading={revoke.isPending}
            onConfirm={() => revoke.mutate({ params: { id } })}
            onClose={() => setRevoking(false)}
          >
            Whatever uses “<bdi>{name}</bdi>” stops working at once.
          </Confirm>
        )}
      </Table.Td>
    </Table.Tr>
  );
}

function NewKey({ onClose }: { onClose(): void }) {
  const form = useForm({ initialValues: { name: '' } });
  const create = useAction(apiKeysApi.create, { form, quiet: true });
  if (create.data) {
    const description = 'Copy it now: it is not shown again.';
    return <ShownOnce title="Your new key" label="API key" value={create.data.key} {...{ description, onClose }} />;
  }
  const onSubmit = form.onSubmit((body) => create.mutate({ body }));
  return (
    <FormDialog title="New API key" submit="Make key" action={create} onSubmit={onSubmit} onClose={onClose}>
      <TextInput label="Name" description="What will use it." data-autofocus {...form.getInputProps('name')} />
    </FormDialog>
  );
}
