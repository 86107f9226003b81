import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useNavigate } from '@tanstack/react-router';
import { agentsApi } from '../../src/contract/api/agents.ts';
import { useAction } from '../api/hooks.ts';
import { useWorkspace } from '../frame/workspace.ts';
import { FormDialog } from '../parts/form-dialog.tsx';

const keyFrom = (name: string): string =>
  (
    name
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? []
  )
    .join('-')
    .slice(0, 64);

export function AddAgent({ onClose }: { onClose(): void }) {
  const { slug } = useWorkspace();
  const navigate = useNavigate();
  const form = useForm({ initialValues: { name: '', key: '' } });
  form.watch('name', ({ value, previousValue }) => {
    if (form.getValues().key === keyFrom(previousValue)) form.setFieldValue('key', keyFrom(value));
  });
  const add = useAction(agentsApi.add, {
    form,
    quiet: true,
    onSuccess: ({ key }) => navigate({ to: '/w/$slug/agents/$agent', params: { slug, agent: key } }),
  });
  return (
    <FormDialog
      title="Add an agent"
      submit="Add"
      action={add}
      onSubmit={form.onSubmit((body) => add.mutate({ body }))}
      onClose={onClose}
    >
      <TextInput label="Name" required withAsterisk={false} data-autofocus {...form.getInputProps('name')} />
      <TextInput
        label="Key"
        description="Its name in addresses and in the workspace file. It cannot be changed."
        placeholder="front-desk"
        required
        withAsterisk={false}
        {...form.getInputProps('key')}
      />
    </FormDialog>
  );
}
